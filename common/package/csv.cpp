#include "common/package/csv.hpp"

#include <utility>

#include "common/base/text.hpp"

namespace chartd {

CsvRows split_csv(std::string_view text, std::string_view separator) {
  CsvRows table;
  CsvRow row;
  std::string cell;
  bool is_quoted = false;
  bool is_blank = true;  // the cell so far
  const auto end_cell = [&] {
    row.cells.push_back(std::exchange(cell, {}));
    is_blank = true;
  };
  for (std::size_t number = 1; !text.empty(); ++number) {
    std::string_view line = take_line(text);
    if (!is_quoted && line.empty()) continue;
    if (!is_quoted) row = {.text_line = number};
    while (!line.empty()) {
      std::size_t used = 1;
      if (is_quoted && line.starts_with("\"\"")) {
        cell += '"';
        used = 2;
      } else if (line[0] == '"' && (is_quoted || is_blank)) {
        is_quoted = !is_quoted;
        is_blank = false;
      } else if (!is_quoted && line.starts_with(separator)) {
        end_cell();
        used = separator.size();
      } else {
        cell += line[0];
        is_blank = is_blank && (line[0] == ' ' || line[0] == '\t');
      }
      line.remove_prefix(used);
    }
    if (is_quoted && !text.empty()) {
      cell += '\n';
      continue;
    }
    end_cell();
    table.rows.push_back(row);
  }
  table.has_open_quote = is_quoted;
  return table;
}

CsvRow trimmed(CsvRow row) {
  for (std::string& cell : row.cells) cell = std::string(trim(cell));
  return row;
}

}  // namespace chartd
