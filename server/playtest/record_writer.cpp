#include "server/playtest/record_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "common/base/text.hpp"

namespace chartd::server {
namespace {

bool starts_like_formula(std::string_view text) {
  constexpr std::array kStarts{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  return std::ranges::any_of(kStarts,
                             [&](const char* start) { return trim(text).starts_with(start); });
}

std::string csv_cell(const Json& value) {
  if (!value.is_string()) return value.is_null() ? "" : value.dump();
  const auto& text = value.get_ref<const std::string&>();
  std::string cell = starts_like_formula(text) ? "\"'" : "\"";
  for (std::size_t i = 0; i < text.size(); ++i) {
    cell.append(text[i] == '"' ? 2 : 1, text[i]);
    // Where the list separator is a semicolon, a spreadsheet starts a new cell here.
    if (text[i] != ';') continue;
    const std::size_t next_cell = std::min(text.find_first_not_of('"', i + 1), text.size());
    if (starts_like_formula(std::string_view(text).substr(next_cell))) cell += '\'';
  }
  return cell + '"';
}

}  // namespace

RecordWriter::RecordWriter(const std::string& chart, ExportFormat format,
                           std::span<const char* const> columns)
    : format_(format),
      columns_(columns),
      text_(format == ExportFormat::json
                ? fmt::format(R"({{"chart":"{}","clock":"music","results":[)", chart)
                : fmt::format("\xEF\xBB\xBF{},{},clock\r\n", "kind", fmt::join(columns, ","))) {}

void RecordWriter::write(std::string_view kind, const Json& record) {
  if (format_ == ExportFormat::csv) {
    text_ += kind;
    for (const char* column : columns_) text_ += ',' + csv_cell(record.value(column, Json()));
    text_ += ",music\r\n";
    return;
  }
  if (!is_list_empty_) text_ += ',';
  is_list_empty_ = false;
  text_ += dump(record);
}

void RecordWriter::start_marks() {
  if (format_ == ExportFormat::json) text_ += R"(],"marks":[)";
  is_list_empty_ = true;
}

void RecordWriter::finish() {
  if (format_ == ExportFormat::json) text_ += "]}\n";
}

}  // namespace chartd::server
