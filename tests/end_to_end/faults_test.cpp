#include <gmock/gmock.h>

#include <thread>

#include "common/base/sha256.hpp"
#include "common/findings/limits.hpp"
#include "server/library/database.hpp"
#include "tests/harness/crash_test.hpp"
#include "tests/harness/playtest_group.hpp"
#include "tests/harness/sample_package.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;

Outcome on_folder(const fs::path& data_dir, const Words& flags) {
  return run(Words{program_path("chartd"), "--data-dir", data_dir} + flags);
}

std::map<fs::path, std::string> contents_of(const fs::path& folder) {
  std::map<fs::path, std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    files[entry.path()] = entry.is_regular_file() ? read_bytes(entry) : "";
  }
  return files;
}

TEST(Crash, KillsDuringUploadsSavesAndPruningLoseNothingAcknowledged) {
  const CrashOutcome outcome = kill_during_writes(8, 1);
  EXPECT_THAT(outcome.faults, IsEmpty());
  EXPECT_GE(outcome.acknowledged, 8);
}

TEST(Crash, KillsDuringTheMigrationLoseNothing) {
  EXPECT_THAT(kill_during_migration(4, 1).faults, IsEmpty());
}

/// Each folder of tests/data-folders has these revisions of one chart, and the same room and
/// playtest records at the first of them.
void expect_folder_opens_whole(const std::string& name, int revisions, const std::string& first,
                               const std::function<void(const Daemon&)>& expect_more = {}) {
  const TempDir copy;
  fs::copy(source_path("tests/data-folders/" + name), copy.path(), fs::copy_options::recursive);
  Daemon daemon({"--data-dir", copy.path()});
  const Json library = daemon.get_json("/api/v1/charts");
  ASSERT_EQ(library["charts"].size(), revisions);
  EXPECT_EQ(library["charts"][0]["revision"], revisions);
  EXPECT_EQ(library["charts"][0]["id"], sha256_hex(daemon.call("GET", "/test.pez").body));
  for (const Json& listed : library["charts"]) {
    const std::string id = listed["id"];
    EXPECT_EQ(sha256_hex(daemon.call("GET", "/api/v1/charts/" + id + "/package.pez").body), id);
  }
  const Json chart = daemon.get_json("/api/v1/charts/" + first);
  EXPECT_EQ(dump({chart["name"], chart["source"], chart["pinned"], chart["files"].size()}),
            R"(["样例","watch",true,2])");
  const Json room = daemon.get_json("/api/v1/rooms/side");
  const Json segment = room["timeline"]["segments"][0];
  EXPECT_EQ(segment["chart"], first);
  EXPECT_EQ(
      dump({room["locked"], room["reload"], segment["position"], segment["rate"], segment["loop"]}),
      R"([true,"manual",11.0,0.5,{"end":14.0,"start":10.0}])");
  EXPECT_THAT(daemon.call("GET", "/api/v1/charts/" + first + "/playtest.csv").body,
              AllOf(HasSubstr("\"good\",95.5,0.5"), HasSubstr("\"miss\""), HasSubstr("看不清")));
  if (expect_more) expect_more(daemon);
  daemon.stop(kSigTerm);
  EXPECT_EQ(on_folder(copy.path(), {"--verify-store"}).status, 0);
}

TEST(Store, AFolderOfFormat1OpensWhole) {
  expect_folder_opens_whole("format-1", 2,
                            "bd7fa03e24ef24fa3395a24cf999640853f3bd0a3dd94e2ff51fd5ca29da9f28");
}

TEST(Store, AFolderOfFormat2OpensWhole) {
  const std::string first = "8c79d3de846210d839b821046abc3d74bb7142afd83fee7acc8cc4c023d3d914";
  expect_folder_opens_whole("format-2", 3, first, [&](const Daemon& daemon) {
    const std::string chart = "/api/v1/charts/" + first;
    const Json mark = daemon.get_json(chart + "/marks")["marks"][0];
    EXPECT_EQ(
        dump({mark["device"], mark["resolved_at"].is_string(), mark["answers"][0]["comment"]}),
        R"(["phone-1",true,"已修改"])");
    EXPECT_EQ(daemon.get_json(chart + "/dismissed")["dismissed"][0]["rule"], "note-x-large");
    EXPECT_EQ(daemon.get_json(chart + "/replays")["replays"][0]["pieces"][0]["steps"], "Bw-BEF");
    const Json summary = daemon.get_json(chart + "/playtest?scope=series");
    const Json& player = summary["offset_advice"]["players"][0];
    EXPECT_EQ(player["device"], "phone-1");
    EXPECT_EQ(player["calibrated"], true);
    EXPECT_EQ(daemon.get_json("/api/v1/rooms/side")["sound"], "host");
  });
}

TEST(Store, AFolderOfANewerVersionIsRefusedUntouched) {
  Daemon daemon;
  daemon.stop(kSigTerm);
  server::Database(daemon.data_dir() / "catalogue.sqlite3").execute("PRAGMA user_version = 99");
  write_bytes(daemon.data_dir() / "incoming" / ".chartd-part-1", "theirs");
  const auto before = contents_of(daemon.data_dir());
  const Outcome outcome = on_folder(daemon.data_dir(), {"--port", "0"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("newer chartd"));
  EXPECT_TRUE(contents_of(daemon.data_dir()) == before);
}

TEST(Load, TwoHundredStalledConnectionsHoldUpNoDownloadAndNoRoom) {
  const Daemon daemon({"--header-timeout-seconds", "2", "--body-timeout-seconds", "2"});
  const TempDir folder;
  Sample().write_padded(folder / "large.pez", 8 * kMiB);
  const std::string id = daemon.client().upload(folder / "large.pez").id;
  PlaytestGroup group(daemon, 2);
  const std::array<const char*, 4> stalls{"", "GET /test.pez HTT", "GET /test.pez HTTP/1.1\r\n\r\n",
                                          "PUT /test.pez HTTP/1.1\r\nContent-Length: 9\r\n\r\nPK"};
  std::list<RawSocket> stalled;
  for (int i = 0; i < 200; ++i) stalled.emplace_back(daemon.port(), 2048).send(stalls[i % 4]);

  EXPECT_EQ(daemon.client().download("current", folder / "copy.pez"), id);
  EXPECT_FALSE(group.command({Action::play}).paused);
  EXPECT_EQ(verdict(stalled.back().read_reply()), "408 request-timeout");
  EXPECT_TRUE(eventually([&] {
    return daemon.call("GET", "/metrics").body.find("\nchartd_connections 3\n") !=
           std::string::npos;
  }));
  EXPECT_THAT(daemon.files_in("incoming"), IsEmpty());
}

TEST(Load, GuestsAreLimitedByAddressAndTheHostIsNot) {
  const Daemon daemon({"--trusted-proxies", "127.0.0.1", "--max-requests-per-second", "1"});
  const auto ask = [&](const NamedValues& headers) {
    return daemon.call("GET", "/api/v1/time", "", headers);
  };
  HttpReply reply;
  ASSERT_TRUE(
      eventually([&] { return (reply = ask({{"X-Forwarded-For", "192.0.2.1"}})).status != 200; }));
  EXPECT_EQ(verdict(reply), "429 too-many-requests");
  EXPECT_EQ(reply.header("retry-after"), "1");
  EXPECT_EQ(ask({{"X-Forwarded-For", "192.0.2.2"}}).status, 200);
  EXPECT_EQ(
      ask({{"X-Forwarded-For", "192.0.2.1"}, {"Authorization", "Bearer " + daemon.token()}}).status,
      200);
}

TEST(Load, PastTheLastConnectionComes503) {
  const Daemon daemon({"--max-connections", "1"});
  RawSocket first(daemon.port());
  ASSERT_EQ(first.upgrade().status, 101);
  EXPECT_EQ(verdict(RawSocket(daemon.port()).read_reply()), "503 too-many-connections");
}

TEST(Load, OutOfDescriptorsItRestsAndThenServesAgain) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "UBSan needs free descriptors for its own checks";
#endif
  Daemon daemon({}, {}, {"prlimit", "--nofile=48"});
  std::list<RawSocket> crowd;
  for (int i = 0; i < 80; ++i) crowd.emplace_back(daemon.port());
  ASSERT_TRUE(eventually(
      [&] { return daemon.process().errors().find("Cannot accept") != std::string::npos; }));
  const double before = daemon.process().cpu_seconds();
  std::this_thread::sleep_for(std::chrono::milliseconds(500));  // a spin shows only over time
  EXPECT_LT(daemon.process().cpu_seconds() - before, 0.1);
  crowd.clear();
  EXPECT_EQ(daemon.call("GET", "/healthz").status, 200);
}

TEST(Requests, MalformedOnesGetAClearError) {
  const Daemon daemon;
  const std::string put = "PUT /test.pez HTTP/1.1\r\n";
  for (const auto& [request, answer] :
       {std::pair<std::string, std::string>{"\x16\x03\x01\r\n\r\n", "400 bad-request"},
        {"GET /%zz HTTP/1.1\r\n\r\n", "400 bad-request"},
        {"GET / HTTP/1.1\r\nX: " + std::string(20'000, 'x') + "\r\n\r\n", "431 header-too-large"},
        {put + "Transfer-Encoding: gzip\r\n\r\n", "400 bad-request"},
        {put + "Transfer-Encoding: chunked\r\n\r\n1;" + std::string(400'000, 'x'),
         "431 header-too-large"},
        {put + "Content-Type: multipart/form-data\r\n\r\n", "400 bad-multipart"},
        {"GET /healthz HTTP/1.1\r\nHost: site.test\r\n\r\n", "403 host-not-allowed"},
        {"DELETE /test.pez HTTP/1.1\r\n\r\n", "405 method-not-allowed"},
        {"GET /nothing HTTP/1.1\r\n\r\n", "404 not-found"},
        {"GET /api/v1/rooms/main/ws HTTP/1.1\r\n\r\n", "400 websocket-required"}}) {
    RawSocket socket(daemon.port());
    socket.send(request);
    EXPECT_EQ(verdict(socket.read_reply()), answer) << request.substr(0, 60);
  }
}

TEST(ValidateOnly, ServesThreeRoutesToAnyNameAndStoresNothing) {
  const Daemon daemon({"--validate-only", "--cors-origins", "https://site.test"});
  RawSocket socket(daemon.port());
  socket.send("GET /healthz HTTP/1.1\r\nHost: validator.test\r\n\r\n");
  EXPECT_EQ(socket.read_reply().status, 200);
  const HttpReply reply = daemon.call("POST", "/api/v1/validate", Sample().package(),
                                      {{"Origin", "https://site.test"}});
  EXPECT_EQ(reply.status, 200);
  EXPECT_EQ(reply.header("access-control-allow-origin"), "https://site.test");
  EXPECT_THAT(
      daemon.call("GET", "/metrics").body,
      AllOf(
          HasSubstr("chartd_validation_seconds_count 1\n"),
          HasSubstr("chartd_http_requests_total{route=\"/api/v1/validate\",status=\"200\"} 1\n")));
  EXPECT_EQ(daemon.call("PUT", "/test.pez", Sample().package()).status, 404);
  EXPECT_FALSE(fs::exists(daemon.data_dir()));
}

TEST(ValidateOnly, AFullQueueGives503AndASlowJobIsCutOff) {
  const std::string chart = Sample{.notes = 20'000}.chart();
  const Daemon busy({"--validate-only", "--workers", "1", "--max-queued-validations", "0"});
  HttpReply refusal;
  {
    const std::jthread other([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) busy.call("POST", "/api/v1/validate", chart);
    });
    EXPECT_TRUE(eventually(
        [&] { return (refusal = busy.call("POST", "/api/v1/validate", "{}")).status == 503; }));
  }
  EXPECT_EQ(verdict(refusal), "503 queue-full");
  EXPECT_EQ(refusal.header("retry-after"), "1");
  for (int i = 0; i < 200; ++i) {
    ASSERT_EQ(busy.call("POST", "/api/v1/validate", "{}").status, 422) << "after an answer";
  }

  const Daemon hasty({"--validate-only", "--validation-timeout-seconds", "0.001"});
  const HttpReply late = hasty.call("POST", "/api/v1/validate", slow_chart().dump());
  EXPECT_EQ(late.status, 422);
  EXPECT_THAT(late.body,
              AllOf(HasSubstr("limit-exceeded"), HasSubstr("validation_timeout_seconds")));
}

}  // namespace
}  // namespace chartd::test
