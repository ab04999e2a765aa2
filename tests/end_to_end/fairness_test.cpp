#include <gmock/gmock.h>

#include <list>
#include <thread>

#include "common/base/sha256.hpp"
#include "tests/harness/daemon.hpp"
#include "tests/harness/playtest_results.hpp"
#include "tests/harness/raw_socket.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::test {
namespace {

TEST(Fairness, AGuestsFloodOfReportsRefusesNobodyElseAndEndsWithItsConnections) {
  const Daemon daemon({"--workers", "1", "--max-queued-validations", "0"});
  const std::string slow = "/api/v1/charts/" + daemon.upload(Sample{.notes = 20'000}.package());
  const NamedValues as_guest{{"X-Forwarded-For", "192.0.2.1"}};
  std::list<RawSocket> flood;
  const auto ask_for_reports = [&](int count) {
    for (int i = 0; i < count; ++i) {
      flood.emplace_back(daemon.port())
          .send("GET " + slow + "/report?strict=1 HTTP/1.1\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n");
    }
  };
  ask_for_reports(40);
  EXPECT_EQ(verdict(flood.back().read_reply()), "503 queue-full");

  EXPECT_EQ(daemon.call("PUT", "/test.pez", Sample().package()).status, 201);
  const std::string chart = "/api/v1/charts/current";
  EXPECT_EQ(daemon.call("GET", chart + "/files/music.wav", "", as_guest).status, 200);
  EXPECT_EQ(daemon.call("POST", chart + "/results", results_of_run("r", 4), as_guest).status, 200);
  EXPECT_EQ(daemon.call("POST", chart + "/marks", R"({"mark":"m","position":1})", as_guest).status,
            200);

  // With only one direction closed, the test still hears what became of each request.
  ask_for_reports(16);
  for (RawSocket& socket : flood) socket.finish_sending();
  flood.erase(std::next(flood.begin(), 39));
  Words verdicts;
  for (RawSocket& socket : flood) verdicts.push_back(verdict(socket.read_reply()));
  EXPECT_THAT(verdicts, testing::Contains("400 request-cut-short"));
  EXPECT_EQ(daemon.call("GET", chart + "/report?strict=1", "", as_guest).status, 200);
}

TEST(Fairness, GuestsWhoFillTheValidationQueueLeaveTheHostItsPlace) {
  const Daemon daemon({"--workers", "1", "--max-queued-validations", "0"});
  const std::string slow = Sample{.notes = 10'000}.chart();
  const NamedValues as_guest{{"X-Forwarded-For", "192.0.2.1"}};
  const std::jthread guest([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) daemon.call("POST", "/api/v1/validate", slow, as_guest);
  });
  for (int notes = 1; notes <= 3; ++notes) {
    const std::string package = Sample{.notes = notes}.package();
    ASSERT_TRUE(eventually(
        [&] { return daemon.call("POST", "/api/v1/validate", "{}", as_guest).status == 503; }));
    EXPECT_EQ(daemon.call("PUT", "/test.pez", package).status, 201);
  }
}

TEST(Fairness, AnUnchangedSummaryIsAnsweredWith304) {
  const Daemon daemon;
  const std::string id = daemon.upload(Sample().package());
  const std::string summary = "/api/v1/charts/current/playtest";
  const NamedValues if_changed{{"If-None-Match", daemon.call("GET", summary).header("etag")}};
  EXPECT_EQ(daemon.call("GET", summary, "", if_changed).status, 304);
  post_runs(daemon, id, 1, 4);
  EXPECT_EQ(Json::parse(daemon.call("GET", summary, "", if_changed).body)["results"], 4);
}

TEST(Exports, ComeInPiecesToEveryKindOfClient) {
  const Daemon daemon;
  post_runs(daemon, daemon.upload(Sample{.notes = 100}.package()), 12, 100);
  const std::string target = "/api/v1/charts/current/playtest.json";
  const HttpReply chunked = daemon.call("GET", target);
  EXPECT_EQ(chunked.header("transfer-encoding"), "chunked");
  EXPECT_EQ(Json::parse(chunked.body)["results"].size(), 1200);

  RawSocket socket(daemon.port());
  socket.send("HEAD " + target + " HTTP/1.1\r\n\r\nGET " + target + " HTTP/1.0\r\n\r\n");
  EXPECT_EQ(socket.read_head().status, 200);
  EXPECT_EQ(socket.read_head().header("transfer-encoding"), "");
  EXPECT_EQ(socket.read(chunked.body.size() + 1), chunked.body);

  const TempDir folder;
  EXPECT_EQ(daemon.chartctl({"playtest", "-o", folder / "all.json"}).status, 0);
  EXPECT_EQ(read_bytes(folder / "all.json"), chunked.body);
}

TEST(Exports, AreBrokenOffByARemovalAndByAStop) {
  Daemon daemon;
  const std::string package = Sample{.notes = 1000}.package();
  const auto start_export = [&] {
    // Far more than the sockets hold, so that it is still under way when it is interrupted.
    post_runs(daemon, daemon.upload(package), 50, 1000);
    RawSocket socket(daemon.port(), 2048);
    socket.send("GET /api/v1/charts/current/playtest.json HTTP/1.1\r\n\r\n");
    EXPECT_EQ(socket.read_head().status, 200);
    return socket;
  };
  const std::string last_chunk = "\r\n0\r\n\r\n";
  RawSocket removed = start_export();
  daemon.client().remove("current");
  EXPECT_FALSE(removed.read(SIZE_MAX).ends_with(last_chunk));

  RawSocket stopped = start_export();
  daemon.process().signal(kSigTerm);
  ASSERT_TRUE(
      eventually([&] { return daemon.process().errors().find("Stopping") != std::string::npos; }));
  EXPECT_EQ(daemon.stop(kSigTerm), 0);
  EXPECT_FALSE(stopped.read(SIZE_MAX).ends_with(last_chunk));
}

TEST(DerivedFiles, ComeBackAfterTheirFolderIsDeleted) {
  const Daemon daemon;
  const Sample sample;
  const std::string id = daemon.upload(sample.package());
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(daemon.call("GET", "/app/tables/" + id).status, 200);
    EXPECT_EQ(daemon.call("GET", "/api/v1/charts/current/report").status, 200);
    EXPECT_EQ(daemon.call("GET", "/api/v1/charts/current/files/chart.json").body, sample.chart());
    std::filesystem::rename(daemon.data_dir() / "derived",
                            daemon.data_dir() / ("deleted" + std::to_string(round)));
  }
}

TEST(DerivedFiles, AreServedFromMemoryWhenNoFileCanHoldThem) {
  const Sample sample{.music_seconds = 1000};
  const std::string music = sample.files().at(2).bytes;
  const Daemon daemon({}, {}, {"prlimit", "--fsize=" + std::to_string(music.size() - 1)});
  daemon.upload(sample.package());
  const std::string blob = "/api/v1/blobs/" + sha256_hex(music);
  EXPECT_TRUE(daemon.call("GET", blob).body == music);
  EXPECT_EQ(daemon.call("GET", blob, "", {{"Range", "bytes=8-11"}}).body, "WAVE");
  daemon.client().remove("current");
  EXPECT_EQ(daemon.call("GET", blob).status, 404);
}

TEST(DerivedFiles, ARemovalThatRacesTheirReadsGives404) {
  const Daemon daemon;
  const Sample sample{.notes = 200};
  const std::string package = sample.package();
  const std::string other = daemon.upload(Sample().package());
  const std::string id = sha256_hex(package);
  const std::string chart = "/api/v1/charts/" + id;
  const Words targets{chart + "/report?strict=1",
                      chart + "/floor?speed_model=linear",
                      chart + "/phira.pez",
                      chart + "/playtest.csv",
                      "/app/tables/" + id,
                      "/api/v1/blobs/" + sha256_hex(sample.chart()),
                      "/api/v1/charts/" + other + "/diff?from=" + id};
  for (int round = 0; round < 10; ++round) {
    daemon.upload(package);
    std::list<RawSocket> readers;
    for (const std::string& target : targets) {
      readers.emplace_back(daemon.port()).send("GET " + target + " HTTP/1.1\r\n\r\n");
    }
    daemon.client().remove(id);
    for (RawSocket& reader : readers) {
      const HttpReply reply = reader.read_reply();
      ASSERT_THAT(reply.status, testing::AnyOf(200, 404)) << reply.body;
    }
  }
}

TEST(FreeText, NoAnswerRepeatsAllOfAHugeText) {
  const std::string huge(300'000, 'x');
  Json chart = Json::parse(Sample().chart());
  for (const char* key : {"name", "level", "charter", "composer", "illustration", "id"}) {
    chart["META"][key] = huge;
  }
  Json& line = chart["judgeLineList"][0];
  line["Name"] = line["Texture"] = line["notes"][0]["hitsound"] = huge;
  line["extended"]["textEvents"] = {
      {{"startTime", {0, 0, 1}}, {"endTime", {1, 0, 1}}, {"start", huge}, {"end", huge}}};
  line["extended"][huge] = Json::array();
  std::vector<ZipEntry> files = Sample().files();
  files.at(0).bytes = "#\nSong: music.wav\nChart: chart.json\n";
  files.at(1).bytes = chart.dump();

  Daemon daemon;
  const std::string plain = daemon.upload(Sample().package());
  const HttpReply report = daemon.call("PUT", "/test.pez", write_zip(files));
  ASSERT_EQ(report.status, 201) << report.body.substr(0, 2000);
  EXPECT_EQ(Json::parse(report.body)["chart"]["name"], huge.substr(0, 199) + "…");
  constexpr std::size_t kLargestAnswer = 50'000;
  EXPECT_LT(report.body.size(), kLargestAnswer);
  for (const std::string& target :
       Words{"/api/v1/charts", "/api/v1/charts/current", "/api/v1/charts/current/report",
             "/api/v1/charts/current/diff?from=" + plain, "/app/tables/current"}) {
    const HttpReply reply = daemon.call("GET", target);
    EXPECT_EQ(reply.status, 200) << target;
    EXPECT_LT(reply.body.size(), kLargestAnswer) << target;
  }
  EXPECT_LT(daemon.process().errors().size(), kLargestAnswer);
}

TEST(Follow, GivesUpOnAServerThatTricklesAndTriesAgain) {
  const ListeningSocket rpe;
  const Daemon daemon({"--follow", "http://127.0.0.1:" + std::to_string(rpe.port())});
  const auto next_request = [&] {
    std::optional<RawSocket> client;
    eventually([&] { return (client = rpe.accept()).has_value(); });
    client.value().read_through("\r\n\r\n");
    client.value().send("HTTP/1.0 200 OK\r\n\r\n");
    return std::move(client).value();
  };
  next_request().send(Sample().package());
  ASSERT_TRUE(daemon.comes_to_serve("Sample", 4));

  RawSocket trickle = next_request();
  Json source;
  ASSERT_TRUE(eventually([&] {
    trickle.send("x");
    source = daemon.get_json("/api/v1/sources")["sources"][0];
    return source["message"].get<std::string>().find("too slowly") != std::string::npos;
  }));
  EXPECT_EQ(source["state"], "waiting");
  next_request().send(Sample{.notes = 5}.package());
  EXPECT_TRUE(daemon.comes_to_serve("Sample", 5));
}

}  // namespace
}  // namespace chartd::test
