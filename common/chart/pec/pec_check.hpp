#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "common/chart/acceptance.hpp"
#include "common/findings/findings.hpp"

namespace chartd {

/// Holds a PEC text against Phira's grammar while the reader goes through it. Each finding is
/// pec-syntax. All views are into that one text.
class PecCheck {
 public:
  PecCheck(std::span<const PecCommandShape> commands, const std::string& file, Findings& findings)
      : commands_(commands), file_(file), findings_(findings) {}

  /// `text_after` starts after the line's end.
  void start_line(std::string_view line, std::string_view text_after);
  /// The line that was started last holds the offset.
  void offset();
  /// `word` is how the file spells the command `name`.
  void command(std::string_view name, std::string_view word,
               std::span<const std::string_view> arguments);

 private:
  template <typename Message>
  void report(std::string_view word, const Message& message);
  void check_position(std::string_view name, std::string_view word,
                      std::string_view first_argument);
  void check_integers(std::string_view name, std::span<const std::string_view> arguments);

  std::span<const PecCommandShape> commands_;
  const std::string& file_;
  Findings& findings_;

  std::string_view line_;
  std::size_t line_number_ = 0;
  std::string_view last_on_line_;  ///< the name of the line's last command so far
  bool line_has_note_ = false;
  bool has_used_tempo_ = false;
  bool has_reported_line_ends_ = false;
};

}  // namespace chartd
