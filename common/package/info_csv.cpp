#include <algorithm>
#include <functional>

#include "common/base/text.hpp"
#include "common/package/info_file.hpp"

namespace chartd {
namespace {

constexpr std::array kCellSeparators{",", ";", "\t", "|", "，"};

struct Row {
  std::vector<std::string> cells;
  std::size_t text_line = 0;
};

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

/// RFC 4180, with any line end, and blanks allowed around quotes.
void split_rows(std::string_view text, Table& table) {
  Row row;
  std::string cell;
  bool is_quoted = false;
  bool is_blank = true;  // the cell so far
  const auto end_cell = [&] {
    row.cells.emplace_back(trim(cell));
    cell.clear();
    is_blank = true;
  };
  for (std::size_t number = 1; !text.empty(); ++number) {
    if (!is_quoted) row = {.text_line = number};
    for (std::string_view line = take_line(text); !line.empty();) {
      std::size_t used = 1;
      if (is_quoted && line.starts_with("\"\"")) {
        cell += '"';
        used = 2;
      } else if (line[0] == '"' && (is_quoted || is_blank)) {
        is_quoted = !is_quoted;
        is_blank = false;
      } else if (!is_quoted && line.starts_with(table.separator)) {
        end_cell();
        used = table.separator.size();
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
    const bool is_empty = std::ranges::all_of(row.cells, &std::string::empty);
    if (!is_empty || row.cells.size() > 1) table.ends_blank = is_empty;
    if (!is_empty) table.rows.push_back(row);
  }
  table.has_open_quote = is_quoted;
}

/// The separator that finds the most known keys in one row; that row is the header.
Table best_table(std::string_view text) {
  Table best;
  for (const std::string_view separator : kCellSeparators) {
    Table table{separator};
    split_rows(text, table);
    for (std::size_t i = 0; i < table.rows.size(); ++i) {
      const std::ptrdiff_t known = count_known_keys(table.rows[i]);
      // A second header may know a key more than the first, which still names the columns.
      if (known <= table.known_keys || table.known_keys >= 2) continue;
      table.header = i;
      table.known_keys = known;
    }
    if (table.known_keys > best.known_keys) best = std::move(table);
  }
  return best;
}

/// The last row that is no header, and no remark of one cell under a wider table. Null if none is.
const Row* last_record(const Table& table) {
  const Row* remark = nullptr;
  for (std::size_t i = table.rows.size(); i-- > table.header + 1;) {
    const Row& row = table.rows[i];
    if (count_known_keys(row) * 2 > table.known_keys) continue;
    if (std::ssize(row.cells) - std::ranges::count(row.cells, "") > 1) return &row;
    if (remark == nullptr) remark = &row;
  }
  return remark;
}

void add_layout_faults(const Table& table, const Row& record, InfoFile& file) {
  const Row& header = table.rows[table.header];
  if (table.separator != ",") {
    file.faults.push_back({say("The cells are separated by {}, not by commas.",
                               "单元格以 {} 分隔，而不是半角逗号。", quote(table.separator)),
                           header.text_line});
  }
  if (table.header > 0) {
    file.faults.push_back(
        {{"The header is not the first row.", "表头不在第一行。"}, header.text_line});
  }
  if (table.ends_blank || &record != &table.rows.back()) {
    file.faults.push_back({{"This record is read, but Phira takes the last row, which is none.",
                            "这里读取的是这一条记录，而 Phira 读取的最后一行并不是记录。"},
                           record.text_line,
                           false});
  }
  if (table.has_open_quote) {
    file.faults.push_back(
        {{"A quote is never closed.", "引号没有闭合。"}, table.rows.back().text_line, false});
  }
  const auto width = [](const Row& row) {
    return std::find_if_not(row.cells.rbegin(), row.cells.rend(), std::mem_fn(&std::string::empty))
               .base() -
           row.cells.begin();
  };
  if (width(record) > std::ssize(header.cells)) {
    file.faults.push_back(
        {say("The record has {} cells and the header {}; put text with a separator in quotes.",
             "记录有 {} 个单元格，表头却只有 {} 个；含分隔符的文本需要加引号。", width(record),
             header.cells.size()),
         record.text_line, false});
  }
}

}  // namespace

InfoFile read_info_csv(std::string_view text) {
  InfoFile file;
  const Table table = best_table(text);
  if (table.known_keys == 0) {
    file.faults.push_back({{"There is no header row with keys such as Chart, Music and Name.",
                            "找不到含有 Chart、Music、Name 等键的表头。"}});
    return file;
  }
  const Row& header = table.rows[table.header];
  const Row* record = last_record(table);
  if (record == nullptr) {
    file.faults.push_back(
        {{"No record follows the header.", "表头之后没有记录。"}, header.text_line});
    return file;
  }
  add_layout_faults(table, *record, file);
  for (std::size_t i = 0; i < std::min(header.cells.size(), record->cells.size()); ++i) {
    file.fields.push_back({header.cells[i], record->cells[i], record->text_line});
  }
  return file;
}

std::vector<std::string> csv_cells(std::string_view text) {
  std::vector<std::string> cells;
  for (const std::string_view separator : kCellSeparators) {
    Table table{separator};
    split_rows(text, table);
    for (const Row& row : table.rows) cells.insert(cells.end(), row.cells.begin(), row.cells.end());
  }
  return cells;
}

}  // namespace chartd
