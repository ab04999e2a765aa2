#include <gmock/gmock.h>

#include "common/base/text.hpp"
#include "tests/harness/daemon.hpp"
#include "tests/harness/raw_socket.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Outcome chartd(const Words& flags, const Words& environment = {}) {
  return run(Words{program_path("chartd")} + flags, environment);
}

TEST(Startup, ATakenPortNamesRpeAndTheFlag) {
  const ListeningSocket taken;
  const Outcome outcome = chartd({"--bind", "127.0.0.1", "--port", std::to_string(taken.port())});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, AllOf(HasSubstr("is taken"), HasSubstr("RPE"), HasSubstr("--port")));
}

TEST(Startup, ASecondServerOnOneFolderRefusesToStart) {
  const Daemon first;
  const Outcome second = chartd({"--port", "0", "--data-dir", first.data_dir()});
  EXPECT_EQ(second.status, 1);
  EXPECT_THAT(second.errors, HasSubstr("another chartd"));
}

TEST(Startup, TheDemoGoesOnlyIntoAnEmptyLibrary) {
  Daemon daemon({"--demo"});
  const Json demo = daemon.get_json("/api/v1/charts/current");
  EXPECT_EQ(demo["source"], "demo");
  EXPECT_GT(demo["chart"]["notes"], 50);
  const std::string own = daemon.upload(Sample().package());
  daemon.client().remove(demo["id"]);
  daemon.stop(kSigTerm);
  daemon.start();
  EXPECT_EQ(daemon.client().charts().charts.size(), 1);
  EXPECT_EQ(daemon.current_id(), own);
}

TEST(Startup, ItListensOnIpv4AndIpv6) {
  if (!fs::exists("/proc/net/if_inet6") ||
      read_bytes("/proc/net/if_inet6").find(" lo") == std::string::npos) {
    GTEST_SKIP() << "loopback has no IPv6 address";
  }
  const Daemon daemon({"--bind", ""});
  EXPECT_EQ(daemon.call("GET", "/healthz").status, 200);
  EXPECT_THAT(client::Client({"http://[::1]:" + std::to_string(daemon.port())})
                  .request("GET", "/api/v1/server"),
              HasSubstr("\"host\":true"));
}

TEST(Startup, TheTokenIsPrivateStableAndNeverLogged) {
  Daemon daemon(
      {"--public-url", "http://charts.test", "--guest-code", "sesame", "--log-format", "json"});
  const std::string token = daemon.token();
  EXPECT_EQ(fs::status(daemon.data_dir() / "token").permissions(), fs::perms(0600));
  EXPECT_EQ(verdict(daemon.call("PUT", "/test.pez", "")), "401 token-required");
  EXPECT_EQ(verdict(daemon.call("GET", "/api/v1/time")), "401 code-required");
  EXPECT_EQ(daemon.get_json("/api/v1/server?code=sesame")["urls"],
            Json::array({"http://charts.test/?code=sesame"}));
  EXPECT_EQ(daemon.get_json("/api/v1/server?code=sesame&room=side")["urls"],
            Json::array({"http://charts.test/?code=sesame&room=side"}));
  EXPECT_EQ(verdict(daemon.call("GET", "/api/v1/qr.svg?code=sesame&room=a%26b")),
            "400 bad-room-name");
  EXPECT_EQ(verdict(daemon.call("POST", "/api/v1/login", R"({"token":"x"})")), "401 token-wrong");
  const std::string cookie =
      daemon.call("POST", "/api/v1/login", dump({{"token", token}})).header("set-cookie");
  EXPECT_EQ(daemon.call("PUT", "/test.pez", Sample().package(), {{"Cookie", cookie}}).status, 201);
  EXPECT_EQ(run({program_path("chartctl"), "--server", daemon.url(), "remove", "current"},
                {"CHARTD_DATA_DIR=" + daemon.data_dir().string()})
                .status,
            0);
  EXPECT_THAT(chartd({"--data-dir", daemon.data_dir(), "--print-token"}).output,
              HasSubstr("/#token=" + token));

  ASSERT_TRUE(
      eventually([&] { return daemon.process().errors().find("DELETE") != std::string::npos; }));
  const std::string log = daemon.process().errors();
  EXPECT_THAT(log + daemon.process().output(),
              AllOf(Not(HasSubstr(token)), Not(HasSubstr("sesame"))));
  const Json first = Json::parse(split(log, '\n').at(0));
  EXPECT_EQ(first["path"], "/test.pez");
  EXPECT_EQ(first["status"], 401);
}

TEST(Startup, ATerminalGetsTheQrCodeAndWslItsAdvice) {
  const std::string command =
      "exec " + program_path("chartd").string() + " --bind 127.0.0.1 --port 0";
  Process terminal({"script", "-qfc", command, "/dev/null"}, {"WSL_DISTRO_NAME=Debian"});
  EXPECT_TRUE(eventually([&] { return terminal.output().find("firewall") != std::string::npos; }));
  EXPECT_THAT(terminal.output(),
              AllOf(HasSubstr("▀"), HasSubstr("#token="), HasSubstr("curl -T test.pez"),
                    HasSubstr("networkingMode=mirrored")));
}

TEST(Settings, AFlagBeatsAVariableWhichBeatsTheFile) {
  const TempDir folder;
  write_bytes(folder / "c.json",
              R"({"port": 1, "max_rooms": 1, "workers": 1, "open_uploads": true} // end)");
  const Outcome outcome =
      chartd({"--config", folder / "c.json", "--port", "3", "--no-open-uploads", "--print-config"},
             {"CHARTD_PORT=2", "CHARTD_MAX_ROOMS=2", "CHARTD_TRUSTED_PROXIES=10.0.0.1"});
  const Json settings = Json::parse(outcome.output, nullptr, true, true);
  EXPECT_EQ(settings["port"], 3);
  EXPECT_EQ(settings["max_rooms"], 2);
  EXPECT_EQ(settings["workers"], 1);
  EXPECT_EQ(settings["open_uploads"], false);
  EXPECT_EQ(settings["trust_loopback"], false);
}

TEST(Settings, AFaultStopsTheStartAndNamesTheKeyAndLine) {
  const TempDir folder;
  for (const auto& [text, fault] :
       {std::pair{"{\n\"prot\": 1}", "line 2: \"prot\" is not a setting"},
        {"{\n\n\"port\": 70000}", "line 3: \"port\" must be"},
        {"{\n\"bind\": \"home\"}", "line 2: bind must be an IP address"}}) {
    write_bytes(folder / "c.json", text);
    const Outcome outcome = chartd({"--config", folder / "c.json"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors, HasSubstr(fault));
  }
  EXPECT_THAT(chartd({"--check-config"}, {"CHARTD_MAX_RATE=fast"}).errors,
              HasSubstr("CHARTD_MAX_RATE must be"));
}

TEST(Stopping, FinishesTheUploadUnderWayAndTellsTheRooms) {
  Daemon daemon;
  const std::string package = Sample().package();
  RawSocket member(daemon.port()), uploader(daemon.port()), idle(daemon.port());
  ASSERT_EQ(member.upgrade().status, 101);
  ASSERT_FALSE(member.next_message("members").is_null());
  uploader.send("PUT /test.pez HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: " +
                std::to_string(package.size()) + "\r\n\r\n");
  ASSERT_EQ(uploader.read_head().status, 100);
  daemon.process().signal(kSigTerm);
  EXPECT_FALSE(member.next_message("closing").is_null());
  uploader.send(package);
  EXPECT_EQ(uploader.read_reply().status, 201);
  EXPECT_EQ(daemon.stop(0), 0);
  daemon.start();
  EXPECT_EQ(daemon.call("GET", "/test.pez").body, package);
}

}  // namespace
}  // namespace chartd::test
