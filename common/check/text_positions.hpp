#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/check/report.hpp"

namespace chartd {

/// Both count from 1, and the column is in characters.
struct TextPosition {
  std::size_t line = 1;
  std::size_t column = 1;

  bool operator==(const TextPosition&) const = default;
};

/// Where each pointer's value starts in a JSON text. For a value that is missing, it is where its
/// nearest parent starts. Of a key that stands twice, the last counts.
std::map<std::string, TextPosition> locate_pointers(std::string_view json,
                                                    const std::vector<std::string>& pointers);

/// Gives each finding that has only a pointer its line and column too, by reading its file again
/// from the report's `source`. It leaves a zip's findings alone, and those whose file has gone.
void add_text_positions(Report& report, const Limits& limits);

}  // namespace chartd
