#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace chartd {

/// What spreadsheets put between cells.
inline constexpr auto kCellSeparators =
    std::to_array<std::string_view>({",", ";", "\t", "|", "，"});

struct CsvRow {
  std::vector<std::string> cells;  ///< with the blanks round them
  std::size_t text_line = 0;
};

struct CsvRows {
  std::vector<CsvRow> rows;  ///< an empty line gives none
  bool has_open_quote = false;
};

/// RFC 4180 in UTF-8, with any line end, and blanks allowed around quotes.
CsvRows split_csv(std::string_view text, std::string_view separator);

/// The row without the blanks round its cells.
CsvRow trimmed(CsvRow row);

}  // namespace chartd
