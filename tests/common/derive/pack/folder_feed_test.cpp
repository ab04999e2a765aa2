#include "common/derive/pack/folder_feed.hpp"

#include <gmock/gmock.h>

#include "common/base/user_error.hpp"
#include "common/os/machine.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

/// Each test sets the one callback that it expects, which stops the feed.
class Feeding : public testing::Test {
 protected:
  Feeding() {
    for (const auto& [name, bytes] : sample_files()) write_bytes(chart_ / name, bytes);
  }

  void unexpected(const std::string& what) {
    ADD_FAILURE() << what;
    stop_.request_stop();
  }

  TempDir chart_;
  TempDir temp_;
  std::stop_source stop_;
  FolderFeed feed_{.request = {.path = chart_.path(), .stop = stop_.get_token()},
                   .temp_folder = temp_.path(),
                   .on_package = [this](os::TempPath) { unexpected("a package"); },
                   .on_broken = [this](const Report& report) { unexpected(report_json(report)); },
                   .on_trouble = [this](const Text& trouble) { unexpected(trouble.english); }};
};

TEST_F(Feeding, TheReceiverMayKeepThePackageAndOthersCannotReadIt) {
  namespace fs = std::filesystem;
  feed_.on_package = [this](os::TempPath package) {
    package.keep_as(temp_ / "kept.pez");
    stop_.request_stop();
  };
  run_folder_feed(feed_);
  EXPECT_EQ(files_in(temp_ / "kept.pez"), sample_files());
  if (os::this_system() == os::System::windows) return;  // which has no such permission bits
  EXPECT_EQ(fs::status(temp_ / "kept.pez").permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Feeding, ASaveThatDoesNotPassGivesItsReport) {
  write_bytes(chart_ / "notes.txt", "x");
  feed_.request.settings.rule_severity = {"asset-unused=error"};
  Text error;
  feed_.on_broken = [&](const Report& report) {
    error = first_error_of(report);
    stop_.request_stop();
  };
  run_folder_feed(feed_);
  EXPECT_THAT(error.english, testing::EndsWith("(asset-unused)"));
  EXPECT_TRUE(std::filesystem::is_empty(temp_.path()));
}

TEST_F(Feeding, AFailureToDeliverIsToldInBothLanguages) {
  feed_.on_package = [](os::TempPath) { throw UserError({"full", "已满"}); };
  Text told;
  feed_.on_trouble = [&](const Text& trouble) {
    told = trouble;
    stop_.request_stop();
  };
  run_folder_feed(feed_);
  EXPECT_EQ(told.english, "full");
  EXPECT_EQ(told.chinese, "已满");
}

TEST_F(Feeding, AStopDuringADeliveryIsNoTrouble) {
  int deliveries = 0;
  feed_.on_package = [&](os::TempPath package) {
    ++deliveries;
    stop_.request_stop();
    inspect({.path = package.path(), .stop = stop_.get_token()});
  };
  run_folder_feed(feed_);
  EXPECT_EQ(deliveries, 1);
}

}  // namespace
}  // namespace chartd::test
