#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

#include "common/base/stop.hpp"
#include "common/time/percentile.hpp"
#include "server/playtest/dismissals.hpp"
#include "server/playtest/export.hpp"
#include "server/playtest/running_median.hpp"
#include "server/playtest/summary_cache.hpp"
#include "tests/server/demo_library.hpp"

namespace chartd::server {
namespace {

struct Records : testing::Test {
  static constexpr int kNotes = 50;

  static NoteIndex notes() { return {Chart{.lines = {{.notes = std::vector<Note>(kNotes)}}}, 0}; }

  void write(const std::function<void(Database&)>& work) { demo.library.store().write(work); }
  template <typename Work>
  auto read(Work work) {
    return demo.library.store().read(work);
  }

  void play(const std::string& run, int count = kNotes, const std::string& player = "A") {
    std::vector<NoteResult> results;
    results.reserve(count);
    for (int note = 0; note < count; ++note) {
      results.push_back({.run = run,
                         .player = player,
                         .note = note,
                         .grade = random() % 4 == 0 ? "miss" : "good",
                         .error_ms = static_cast<double>(random() % 200) - 80});
    }
    write([&](Database& db) { playtest::add_results(db, demo.id, results); });
  }

  void mark(const std::string& id, const std::string& comment) {
    write([&](Database& db) {
      playtest::put_mark(db, demo.id, {.id = id, .position = 1, .comment = comment});
    });
  }

  SummaryCache::Rendered summary(SummaryCache& from, const std::stop_token& stop = {}) {
    return read([&](Database& db) {
      return from.summary_of(db, *demo.library.find(demo.id).value(), notes, stop);
    });
  }
  Json summary() { return Json::parse(summary(cache).json); }

  std::mt19937 random{1};
  DemoLibrary demo;
  SummaryCache cache;
};

TEST_F(Records, KeptTotalsAndAKeptSummaryMatchThoseMadeAnew) {
  for (int step = 0; step < 60; ++step) {
    const std::string name = std::to_string(random() % 8);
    if (random() % 3 == 0) {
      mark(name, std::string(random() % 3, 'x'));
    } else {
      play(name, static_cast<int>(random() % kNotes), "Player " + std::to_string(random() % 3));
    }
    SummaryCache fresh;
    ASSERT_EQ(summary(cache).json, summary(fresh).json) << "step " << step;
    read([&](Database& db) {
      const std::int64_t results = db.count("SELECT count(*) FROM results");
      EXPECT_EQ(summary()["results"], results);
      EXPECT_EQ(playtest::count(db, demo.id), results + db.count("SELECT count(*) FROM marks"));
    });
  }
}

TEST_F(Records, TheirBytesGrowWithTheirTextAndGoWithTheChart) {
  mark("m", "a");
  const std::int64_t with_short_comment = read(catalogue::playtest_bytes);
  mark("m", "看不清");
  EXPECT_EQ(read(catalogue::playtest_bytes), with_short_comment + 8);
  play("run");
  EXPECT_GT(read(catalogue::playtest_bytes), kNotes * 100);
  EXPECT_EQ(summary()["results"], kNotes);

  ASSERT_TRUE(demo.library.remove(demo.id));
  EXPECT_EQ(read(catalogue::playtest_bytes), 0);
  publish_demo(demo.library, demo.publisher);
  play("again", 1);
  EXPECT_EQ(summary()["results"], 1);
}

TEST_F(Records, AnswersAndDismissalsCountForTheQuotaUntilTheyGo) {
  const Dismissal finding{.rule = "offset-mismatch", .file = "chart.json"};
  write([&](Database& db) { playtest::add_dismissal(db, demo.id, finding); });
  EXPECT_GT(read(catalogue::playtest_bytes), 0);
  write([&](Database& db) { playtest::remove_dismissal(db, demo.id, finding); });
  // A row there would keep the revision from being pruned.
  EXPECT_EQ(read([](Database& db) { return db.count("SELECT count(*) FROM playtest_totals"); }), 0);

  mark("m", "");
  const MarkKey key{.chart = demo.id, .id = "m"};
  const std::int64_t unanswered = read(catalogue::playtest_bytes);
  write([&](Database& db) { playtest::add_answer(db, key, {.id = "a", .comment = "12345"}); });
  const std::int64_t answered = read(catalogue::playtest_bytes);
  EXPECT_GT(answered, unanswered + 5);
  write([&](Database& db) { playtest::delete_mark(db, key); });
  EXPECT_EQ(read(catalogue::playtest_bytes), answered - 5);
}

TEST_F(Records, ASummaryDoesNotReadAResultTwice) {
  play("run", 10);
  const std::string etag = summary(cache).etag;
  play("run", 10);
  EXPECT_EQ(summary(cache).etag, etag);

  write([](Database& db) { db.run("UPDATE results SET player = 'read again'"); });
  play("run", 20);
  EXPECT_EQ(summary()["results"], 20);
  EXPECT_EQ(summary()["players"].size(), 1);
  EXPECT_NE(summary(cache).etag, etag);
}

TEST_F(Records, AStoppedSummaryLeavesNoHalfCountBehind) {
  play("run");
  const std::stop_source stop;
  stop.request_stop();
  EXPECT_THROW(summary(cache, stop.get_token()), Stopped);
  EXPECT_EQ(summary()["results"], kNotes);
}

TEST_F(Records, AnExportHasEachRecordOnceAndASummaryTheLatestMarks) {
  for (int run = 0; run < 20; ++run) play(std::to_string(run));  // exactly two pieces
  write([&](Database& db) {
    for (int i = 0; i < 1001; ++i) {
      playtest::put_mark(db, demo.id, {.id = std::to_string(i), .position = i % 2 * 1.0});
    }
  });
  const auto exported = [&](ExportFormat format, const std::string& late_run) {
    PlaytestExport records(demo.id, notes(), format);
    std::string text;
    while (!records.is_done()) {
      const std::string piece = read([&](Database& db) { return records.next_piece(db); });
      EXPECT_LT(piece.size(), 200'000);
      text += piece;
      play(late_run);
    }
    return text;
  };
  const Json json = Json::parse(exported(ExportFormat::json, "late"));
  EXPECT_EQ(json["results"].size(), 1000);
  EXPECT_EQ(std::set<Json>(json["results"].begin(), json["results"].end()).size(), 1000);
  EXPECT_EQ(json["marks"].size(), 1001);
  EXPECT_EQ(std::set<Json>(json["marks"].begin(), json["marks"].end()).size(), 1001);
  EXPECT_EQ(std::ranges::count(exported(ExportFormat::csv, "later"), '\n'), 1 + 1050 + 1001);

  const Json marks = summary()["marks"];
  EXPECT_EQ(marks.size(), SummaryCache::kMostMarks);
  EXPECT_TRUE(std::ranges::none_of(marks, [](const Json& mark) { return mark["mark"] == "0"; }));
}

TEST(PlaytestSummary, ListsABoundedNumberOfPlayers) {
  PlaytestSummary summary(Records::notes());
  for (std::size_t i = 0; i <= kMostPlayers; ++i) {
    summary.add({.run = std::to_string(i), .player = std::to_string(i), .grade = "miss"});
  }
  const Json json = summary.to_json({});
  EXPECT_EQ(json["players"].size(), kMostPlayers);
  EXPECT_EQ(json["hardest"][0]["misses"], kMostPlayers + 1);
}

TEST(RunningMedian, IsTheFiftiethPercentileAfterEachSample) {
  std::mt19937 random(1);
  RunningMedian median;
  std::vector<double> samples;
  for (int i = 0; i < 300; ++i) {
    median.add(samples.emplace_back(random() % 100));
    ASSERT_EQ(median.median(), percentile(samples, 50));
  }
}

}  // namespace
}  // namespace chartd::server
