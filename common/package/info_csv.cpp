#include <algorithm>

#include "common/base/text.hpp"
#include "common/package/csv.hpp"
#include "common/package/info_file.hpp"

namespace chartd {
namespace {

constexpr std::ptrdiff_t kEnoughKeysForHeader = 2;

using Row = CsvRow;

/// A table as one separator reads it.
struct Table {
  std::string_view separator;
  std::vector<Row> rows;  ///< without blank ones
  std::size_t header = 0;
  std::ptrdiff_t known_keys = 0;  ///< in the header
  bool ends_blank = false;        ///< in a row of empty cells
  bool has_open_quote = false;
};

std::ptrdiff_t count_known_keys(const Row& row) {
  return std::ranges::count_if(
      row.cells, [](const std::string& cell) { return !canonical_info_key(cell).empty(); });
}

Table split_table(std::string_view text, std::string_view separator) {
  const CsvRows split = split_csv(text, separator);
  Table table{.separator = separator, .has_open_quote = split.has_open_quote};
  for (const Row& written : split.rows) {
    Row row = trimmed(written);
    const bool is_empty = std::ranges::all_of(row.cells, &std::string::empty);
    if (!is_empty || row.cells.size() > 1) table.ends_blank = is_empty;
    if (!is_empty) table.rows.push_back(std::move(row));
  }
  return table;
}

/// The separator that finds the most known keys in one row; that row is the header.
Table best_table(std::string_view text) {
  Table best;
  for (const std::string_view separator : kCellSeparators) {
    Table table = split_table(text, separator);
    for (std::size_t i = 0; i < table.rows.size(); ++i) {
      const std::ptrdiff_t known = count_known_keys(table.rows[i]);
      // The first row with enough known keys is the header, even if a later row has more.
      if (known <= table.known_keys || table.known_keys >= kEnoughKeysForHeader) continue;
      table.header = i;
      table.known_keys = known;
    }
    if (table.known_keys > best.known_keys) best = std::move(table);
  }
  return best;
}

/// Whether the table has columns for files, and the row has no name with an extension in them.
bool lacks_file_names(const Row& row, const Row& header) {
  bool has_file_column = false;
  for (std::size_t i = 0; i < std::min(row.cells.size(), header.cells.size()); ++i) {
    const std::string_view key = canonical_info_key(header.cells[i]);
    if (key != "chart" && key != "music" && key != "illustration") continue;
    if (row.cells[i].find('.') != std::string::npos) return false;
    has_file_column = true;
  }
  return has_file_column;
}

/// A row with one filled cell, or a mostly empty one that names no file, such as a row of totals.
bool is_remark(const Row& row, const Row& header) {
  const std::ptrdiff_t filled_cells = std::ssize(row.cells) - std::ranges::count(row.cells, "");
  const bool is_mostly_empty = filled_cells * 2 <= std::ssize(header.cells);
  return filled_cells <= 1 || (is_mostly_empty && lacks_file_names(row, header));
}

/// The last row that is not a repeated header. A remark counts only if there is no other row. Null
/// if there is none at all.
const Row* last_record(const Table& table) {
  const Row* remark = nullptr;
  for (std::size_t i = table.rows.size() - 1; i > table.header; --i) {
    const Row& row = table.rows[i];
    const bool is_header = count_known_keys(row) * 2 > table.known_keys;
    if (is_header) continue;
    if (!is_remark(row, table.rows[table.header])) return &row;
    if (remark == nullptr) remark = &row;
  }
  return remark;
}

/// The number of cells, without the empty ones at the end.
std::size_t filled_width(const Row& row) {
  std::size_t width = row.cells.size();
  while (width > 0 && row.cells[width - 1].empty()) --width;
  return width;
}

void add_layout_faults(const Table& table, const Row& record, InfoFile& file) {
  const Row& header = table.rows[table.header];
  if (table.separator != ",") {
    file.faults.push_back(
        {.message = say("The cells are separated by {}, not by commas.",
                        "单元格以 {} 分隔，而不是半角逗号。", quote(table.separator)),
         .text_line = header.text_line});
  }
  if (table.header > 0) {
    file.faults.push_back({.message = {"The header is not the first row.", "表头不在第一行。"},
                           .text_line = header.text_line});
  }
  if (table.ends_blank || &record != &table.rows.back()) {
    file.faults.push_back(
        {.message = {"This record is read, but Phira takes the last row, which is none.",
                     "这里读取的是这一条记录，而 Phira 读取的最后一行并不是记录。"},
         .text_line = record.text_line});
  }
  if (table.has_open_quote) {
    file.faults.push_back({.message = {"A quote is never closed.", "引号没有闭合。"},
                           .text_line = table.rows.back().text_line});
  }
  if (filled_width(record) > header.cells.size()) {
    file.faults.push_back(
        {.message =
             say("The record has {} cells and the header {}; put text with a separator in quotes.",
                 "记录有 {} 个单元格，表头却只有 {} 个；含分隔符的文本需要加引号。",
                 filled_width(record), header.cells.size()),
         .text_line = record.text_line});
  }
}

}  // namespace

InfoFile read_info_csv(std::string_view text) {
  InfoFile file;
  const Table table = best_table(text);
  if (table.known_keys == 0) {
    file.faults.push_back(
        {.message = {"There is no header row with keys such as Chart, Music and Name.",
                     "找不到含有 Chart、Music、Name 等键的表头。"}});
    return file;
  }
  const Row& header = table.rows[table.header];
  const Row* record = last_record(table);
  if (record == nullptr) {
    file.faults.push_back({.message = {"No record follows the header.", "表头之后没有记录。"},
                           .text_line = header.text_line});
    return file;
  }
  add_layout_faults(table, *record, file);
  for (std::size_t i = 0; i < std::min(header.cells.size(), record->cells.size()); ++i) {
    file.fields.push_back(
        {.key = header.cells[i], .value = record->cells[i], .text_line = record->text_line});
  }
  return file;
}

}  // namespace chartd
