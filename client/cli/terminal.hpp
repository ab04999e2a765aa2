#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "common/time/instants.hpp"

namespace chartd::cli {

/// Whether standard output is a terminal that wants colour.
bool wants_color();

/// Prints JSON on one line, with nothing in it that a terminal would act on.
void print_json(std::string_view json);

/// Such as "2.1 MiB".
std::string format_bytes(std::uint64_t bytes);

/// Rows in aligned columns. Any text is safe to pass.
std::string format_table(const std::vector<std::vector<std::string>>& rows);

/// From now on SIGINT and SIGTERM only make was_interrupted() true.
void catch_interrupts();
bool was_interrupted();

/// A bar on standard error, if that is a terminal and the work takes a while. Safe on any thread.
class ProgressBar {
 public:
  enum class Unit { bytes, items };

  ProgressBar(std::string label, Unit unit);
  ~ProgressBar() { clear(); }

  /// `total` is 0 where it is not known.
  void update(std::uint64_t done, std::uint64_t total);
  /// Takes the bar off the screen until the next update, to make way for other output.
  void clear();

 private:
  std::string label_;
  Unit unit_;
  std::mutex mutex_;
  LocalTime next_draw_;
  bool is_shown_ = false;
};

}  // namespace chartd::cli
