#include <gmock/gmock.h>

#include "common/os/path.hpp"
#include "tests/harness/daemon.hpp"
#include "tests/harness/raw_socket.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

struct DeskSources : testing::Test {
  DeskSources() {
    write_bytes(rpe / "PhiEdit.exe", "MZ");
    Sample{.name = "Saved"}.write_folder(chart_folder);
  }

  static HttpReply send(const Daemon& daemon, const char* method, const std::string& folder,
                        const NamedValues& headers = {}) {
    return daemon.call(method, "/api/v1/sources", dump({{"kind", "watch"}, {"source", folder}}),
                       headers);
  }
  static Json listed(const Daemon& daemon) { return daemon.get_json("/api/v1/sources")["sources"]; }

  const TempDir home;
  const std::filesystem::path rpe = home / "Downloads/我的 RPE";
  const std::filesystem::path chart_folder = rpe / "Resources" / "1234";
  const std::string resources = os::to_utf8(rpe / "Resources");
};

TEST_F(DeskSources, OneIsFoundAddedAndRemovedAndARestartRemembersEach) {
  Daemon daemon({}, {"HOME=" + os::to_utf8(home.path())});
  const Json offer{{"kind", "watch"}, {"source", resources}};
  const auto found = [&] { return daemon.get_json("/api/v1/sources/found")["found"]; };
  EXPECT_THAT(found(), testing::Contains(offer));

  const HttpReply added = send(daemon, "POST", '"' + os::to_utf8(rpe) + '"');
  EXPECT_EQ(added.status, 201);
  EXPECT_EQ(Json::parse(added.body)["source"], resources);
  ASSERT_TRUE(daemon.comes_to_serve("Saved", 4));
  EXPECT_EQ(send(daemon, "POST", resources + "/").status, 200);
  EXPECT_EQ(listed(daemon).size(), 1);
  EXPECT_THAT(found(), testing::Not(testing::Contains(offer)));

  daemon.stop(kSigKill);
  Sample{.name = "Saved", .notes = 5}.write_folder(chart_folder);
  daemon.start();
  ASSERT_TRUE(daemon.comes_to_serve("Saved", 5));

  EXPECT_EQ(send(daemon, "DELETE", os::to_utf8(rpe)).status, 204);
  EXPECT_EQ(verdict(send(daemon, "DELETE", resources)), "404 source-not-found");
  daemon.stop(kSigKill);
  daemon.start();
  EXPECT_THAT(listed(daemon), IsEmpty());
  EXPECT_EQ(daemon.client().charts().charts.size(), 2);
}

TEST_F(DeskSources, ARestartDoesNotPushAsideTheChartThatTheHostPicked) {
  Daemon daemon;
  send(daemon, "POST", resources);
  ASSERT_TRUE(daemon.comes_to_serve("Saved", 4));
  const std::string picked = daemon.upload(Sample{.name = "Picked"}.package());
  daemon.stop(kSigTerm);
  daemon.start();
  ASSERT_TRUE(eventually([&] { return listed(daemon).at(0)["state"] == "ok"; }));
  EXPECT_EQ(daemon.current_id(), picked);
}

TEST_F(DeskSources, OneWhoseFolderHasGoneCanStillBeRemoved) {
  const Daemon daemon;
  send(daemon, "POST", resources);
  std::filesystem::remove_all(rpe);
  EXPECT_EQ(send(daemon, "DELETE", resources).status, 204);
  EXPECT_EQ(verdict(send(daemon, "POST", resources)), "400 bad-source");
}

TEST_F(DeskSources, OneFromAFlagStays) {
  const Daemon daemon({"--watch", rpe});
  ASSERT_TRUE(daemon.comes_to_serve("Saved", 4));
  EXPECT_EQ(listed(daemon).at(0)["removable"], false);
  EXPECT_EQ(verdict(send(daemon, "DELETE", resources)), "409 source-in-settings");
}

TEST_F(DeskSources, NotEvenTheTokenReachesTheDiskFromAnotherDevice) {
  const Daemon daemon;
  const NamedValues remote_host{{"X-Forwarded-For", "192.0.2.1"},
                                {"Authorization", "Bearer " + daemon.token()}};
  EXPECT_EQ(verdict(send(daemon, "POST", resources, remote_host)), "403 local-host-only");
  EXPECT_EQ(verdict(send(daemon, "DELETE", resources, remote_host)), "403 local-host-only");
  EXPECT_EQ(verdict(daemon.call("GET", "/api/v1/sources/found", "", remote_host)),
            "403 local-host-only");
  EXPECT_EQ(verdict(send(daemon, "POST", resources, {{"Origin", "http://site.test"}})),
            "403 foreign-origin");
  EXPECT_THAT(listed(daemon), IsEmpty());
}

TEST_F(DeskSources, UnderWslAWindowsPathGetsAHint) {
  const Daemon daemon({"--watch", R"(E:\RPE)"}, {"WSL_DISTRO_NAME=Debian"});
  EXPECT_THAT(send(daemon, "POST", R"(D:\RPE)").body, HasSubstr("/mnt/d/RPE"));
  EXPECT_TRUE(
      eventually([&] { return dump(listed(daemon)).find("/mnt/e/RPE") != std::string::npos; }));
}

TEST_F(DeskSources, ADamagedListIsSetAsideAndChartdStarts) {
  Daemon daemon;
  daemon.stop(kSigTerm);
  write_bytes(daemon.data_dir() / "sources.json", R"({"sources": [{"kind": "wat)");
  daemon.start();
  EXPECT_THAT(listed(daemon), IsEmpty());
  EXPECT_THAT(daemon.files_in("damaged"), testing::ElementsAre("sources.json"));
}

TEST_F(DeskSources, TheHostsDeskIsSentTheirStateInBothLanguagesAndAGuestIsNot) {
  Daemon daemon;
  const std::string target = "/api/v1/rooms/main/ws?desk=1";
  RawSocket desk(daemon.port()), guest(daemon.port());
  ASSERT_EQ(desk.upgrade(target).status, 101);
  EXPECT_THAT(desk.next_message("sources")["sources"]["en"], IsEmpty());

  EXPECT_EQ(daemon.get_json("/api/v1/server")["guest_seen"], false);
  ASSERT_EQ(guest.upgrade(target, "X-Forwarded-For: 192.0.2.1\r\n").status, 101);
  EXPECT_FALSE(desk.next_message("server").is_null());
  EXPECT_EQ(daemon.get_json("/api/v1/server")["guest_seen"], true);

  write_bytes(chart_folder / "chart.json", "{");
  send(daemon, "POST", resources);
  Json pushed;
  do {
    pushed = desk.next_message("sources").at("sources");
  } while (pushed["en"].at(0)["state"] != "error");
  EXPECT_THAT(pushed["en"][0].value("message", ""), HasSubstr("Not published"));
  EXPECT_THAT(pushed["zh"][0].value("message", ""), HasSubstr("未发布"));
  EXPECT_EQ(pushed["zh"], daemon.get_json("/api/v1/sources?lang=zh")["sources"]);

  EXPECT_EQ(daemon.stop(kSigTerm), 0);
  EXPECT_TRUE(guest.next_message("sources").is_null());
}

}  // namespace
}  // namespace chartd::test
