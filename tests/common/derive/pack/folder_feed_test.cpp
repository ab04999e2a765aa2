#include "common/derive/pack/folder_feed.hpp"

#include <gmock/gmock.h>

#include "common/base/user_error.hpp"
#include "common/derive/pack/pack.hpp"
#include "common/os/machine.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Watches a Resources folder with the chart "a", on a clock of its own.
class Feeding : public testing::Test {
 protected:
  Feeding() { write_chart("a"); }

  void write(const std::string& name, const std::string& bytes) {
    write_bytes(root_ / name, bytes);
    fs::last_write_time(root_ / name, written_ += 1s);
  }
  void write_chart(const std::string& folder) {
    const std::string prefix = folder + "/";
    for (const auto& [name, bytes] : sample_files()) write(prefix + name, bytes);
    written_ += 1h;
  }
  static std::string chart_with_note_at(double x) {
    Json chart = sample_chart();
    chart["judgeLineList"][0]["notes"][0]["positionX"] = x;
    return chart.dump();
  }

  /// What the callbacks were told during that time.
  std::vector<std::string> run_for(Micros duration) {
    if (!feeder_) feeder_.emplace(feed_);
    for (const LocalTime end = now_ + duration; now_ < end; now_ += 250ms) {
      feeder_->poll(now_, written_);
    }
    return std::exchange(told_, {});
  }
  void restart() {
    feeder_.reset();
    feed_.memory = memory_;
  }

  TempDir root_;
  TempDir temp_;
  fs::file_time_type written_ = fs::file_time_type::clock::now();
  LocalTime now_{};
  std::vector<std::string> told_;
  FeedMemory memory_;
  std::stop_source stop_;
  FolderFeed feed_{
      .request = {.path = root_.path(), .stop = stop_.get_token()},
      .on_save =
          [this](const PackedInspection& save, const FeedMemory& memory) {
            write_package(save, temp_ / "saved.pez", os::Readers::owner);
            told_.push_back("saved " + memory.folder);
            memory_ = memory;
            return true;
          },
      .on_unchanged = [this](const PackedInspection&) { told_.emplace_back("unchanged"); },
      .on_waiting = [this](const Text& reason) { told_.push_back(reason.english); },
      .on_broken =
          [this](const Report& report) { told_.push_back(first_error_of(report).english); },
      .on_trouble = [this](const Text& trouble) { told_.push_back(trouble.english); }};
  std::optional<Feeder> feeder_;
};

TEST_F(Feeding, ASaveIsDeliveredOnceAsAPackageThatOthersCannotRead) {
  EXPECT_THAT(run_for(5s), ElementsAre("saved a"));
  EXPECT_EQ(files_in(temp_ / "saved.pez"), sample_files());
  if (os::this_system() == os::System::windows) return;  // which has no such permission bits
  EXPECT_EQ(fs::status(temp_ / "saved.pez").permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Feeding, OnlyAChangeOfThePackageIsASave) {
  write_chart("b");
  EXPECT_THAT(run_for(5s), ElementsAre("saved b"));
  write("a/screenshot.txt", "x");
  write("b/notes.txt", "x");
  write("b/chart.json", sample_files()["chart.json"]);
  EXPECT_THAT(run_for(5s), IsEmpty());

  fs::rename(root_.path(), temp_ / "away");
  EXPECT_THAT(run_for(1s), ElementsAre(HasSubstr("No chart folder")));
  fs::rename(temp_ / "away", root_.path());
  EXPECT_THAT(run_for(5s), ElementsAre("unchanged"));
  restart();
  EXPECT_THAT(run_for(5s), ElementsAre("unchanged"));

  restart();
  write("a/chart.json", chart_with_note_at(1));
  EXPECT_THAT(run_for(5s), ElementsAre("saved a"));
}

TEST_F(Feeding, ASaveThatDoesNotPassIsReportedOnceAndUndoingItDeliversNothing) {
  run_for(1s);
  write("a/chart.json", "{");
  EXPECT_THAT(run_for(10s), ElementsAre(testing::EndsWith("(chart-syntax)")));
  write("a/chart.json", sample_files()["chart.json"]);
  EXPECT_THAT(run_for(5s), ElementsAre("unchanged"));
}

TEST_F(Feeding, ASecondSaveWithTheSameSizeAndTimeIsFound) {
  write("a/chart.json", chart_with_note_at(1));
  EXPECT_THAT(run_for(1s), ElementsAre("saved a"));
  written_ -= 1s;
  write("a/chart.json", chart_with_note_at(2));
  EXPECT_THAT(run_for(5s), ElementsAre("saved a"));
}

TEST_F(Feeding, AFileThatHasNotChangedIsNotReadAgain) {
  std::vector<double> music_seconds;
  feed_.on_save = [&](const PackedInspection& save, const FeedMemory&) {
    music_seconds.push_back(save.inspection.music_seconds.value_or(0));
    return true;
  };
  run_for(5s);
  const auto time = fs::last_write_time(root_ / "a/song.wav");
  write("a/song.wav", std::string(wav_bytes(10).size(), '?'));
  fs::last_write_time(root_ / "a/song.wav", time);
  write("a/chart.json", chart_with_note_at(1));
  run_for(5s);
  EXPECT_THAT(music_seconds, ElementsAre(10, 10));
}

TEST_F(Feeding, MusicThatIsCopiedSlowlyGivesOneSave) {
  run_for(1s);
  const std::string wav = wav_bytes(20);
  for (std::size_t fifths = 1; fifths < 5; ++fifths) {
    write("a/song.wav", wav.substr(0, wav.size() * fifths / 5));
    write("a/chart.json", chart_with_note_at(static_cast<double>(fifths)));
    EXPECT_THAT(run_for(10s), testing::Each(HasSubstr("still being copied")));
  }
  write("a/song.wav", wav);
  EXPECT_THAT(run_for(5s), ElementsAre("saved a"));
  EXPECT_EQ(files_in(temp_ / "saved.pez")["song.wav"], wav);
}

TEST_F(Feeding, ANewChartWaitsForItsMusic) {
  run_for(1s);
  write_chart("b");
  write("b/cover.png", "");
  write("b/song.wav", wav_bytes(10).substr(0, 9000));
  EXPECT_THAT(run_for(10s), testing::Each(HasSubstr("still being copied")));
  write("b/song.wav", wav_bytes(10));
  EXPECT_THAT(run_for(5s), ElementsAre("saved b"));
}

TEST_F(Feeding, AFailureToDeliverIsToldOnceInBothLanguagesAndTriedLessAndLessOften) {
  int tries = 0;
  feed_.on_save = [&](const PackedInspection&, const FeedMemory&) -> bool {
    ++tries;
    throw UserError({"full", "已满"});
  };
  feed_.on_trouble = [&](const Text& why) { told_.push_back(why.english + why.chinese); };
  EXPECT_THAT(run_for(100s), ElementsAre("full已满"));
  EXPECT_EQ(tries, 6);  // after 0, 2, 6, 14, 30 and 62 s
  write("a/chart.json", chart_with_note_at(1));
  run_for(1s);
  EXPECT_EQ(tries, 7);
}

TEST_F(Feeding, ACheckHasATimeLimit) {
  write("a/chart.json", slow_chart().dump());
  feed_.timeout_seconds = 0.001;
  EXPECT_THAT(run_for(1s), ElementsAre(HasSubstr("validation_timeout_seconds")));
}

TEST_F(Feeding, AStopDuringADeliveryIsNoTrouble) {
  int deliveries = 0;
  feed_.on_save = [&](const PackedInspection& save, const FeedMemory&) {
    ++deliveries;
    stop_.request_stop();
    write_package(save, temp_ / "saved.pez", os::Readers::owner);
    return true;
  };
  EXPECT_THAT(run_for(1s), IsEmpty());
  EXPECT_EQ(deliveries, 1);
  EXPECT_FALSE(fs::exists(temp_ / "saved.pez"));
}

}  // namespace
}  // namespace chartd::test
