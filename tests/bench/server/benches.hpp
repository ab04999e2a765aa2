#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "tests/harness/daemon.hpp"

namespace chartd::bench {

// Each prints its figures as rows, with report().
void downloads();
void small_replies();
void upload_time();
void upload_memory();
void worker_cost();
void deep_check();
void ping_under_load();
void pause_spread();
void full_room();
void playtest_scale();
void series_summary();
void greedy_guest();
void save_cost();
void many_textures();
void kills();
void soak();

/// Prints a row, and remembers a miss for the exit status.
void report(std::string_view work, std::string_view figure, std::string_view target, bool is_met);

/// Such as "0.97 (0.93 to 1.02)": the median and the range.
std::string with_spread(const std::vector<double>& samples);

double seconds_for(const std::function<void()>& work);

/// Waits for the work that follows an upload, which would slow down what is timed next.
void wait_until_idle(test::Daemon& daemon);

/// A stored package of about this size, written into `folder`.
std::filesystem::path padded_package(const test::TempDir& folder, std::uint64_t mebibytes);

/// Eight downloads of the current chart and one large upload after another, while it lives.
class BackgroundLoad {
 public:
  explicit BackgroundLoad(const test::Daemon& daemon);

 private:
  test::TempDir folder_;
  std::filesystem::path large_;
  test::Process downloads_;
  std::jthread uploads_;
};

}  // namespace chartd::bench
