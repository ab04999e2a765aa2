#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "client/cli/command.hpp"
#include "common/base/json_fields.hpp"
#include "common/base/language.hpp"
#include "common/time/instants.hpp"

namespace chartd::cli {

using Row = std::vector<std::string>;

/// Whether standard output is a terminal that wants colour.
bool wants_color();

// These print one line each, with nothing in it that a terminal would act on.
void print_json(std::string_view json);
void print_line(const Context& context, const Text& line);
/// On standard error, after the program's name.
void print_error(const Context& context, const Text& message);
/// What a command has done: the sentence for people, or the JSON.
void print_result(const Context& context, const Text& sentence, const Json& json);

/// Such as "2.1 MiB".
std::string format_bytes(std::uint64_t bytes);

/// Such as "0.25 ms".
std::string format_milliseconds(Micros time, int decimals = 2);

Row heading_row(const std::vector<FixedText>& headings, Language language);

/// Rows in aligned columns. Any text is safe to pass.
std::string format_table(const std::vector<Row>& rows);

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
  bool is_on_terminal_;
  std::mutex mutex_;
  LocalTime next_draw_;
  bool is_shown_ = false;
};

}  // namespace chartd::cli
