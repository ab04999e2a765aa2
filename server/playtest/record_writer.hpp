#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "common/base/json_fields.hpp"

namespace chartd::server {

/// CSV is for a spreadsheet. A BOM makes Excel read it as UTF-8, and text that would run as a
/// formula gets an apostrophe before it.
enum class ExportFormat { json, csv };

/// Writes an export: first its results, and then its marks.
class RecordWriter {
 public:
  /// `columns` are the keys that CSV shows of a record. They must outlive it.
  RecordWriter(const std::string& chart, ExportFormat format, std::span<const char* const> columns);

  ExportFormat format() const { return format_; }

  void write(std::string_view kind, const Json& record);
  void start_marks();
  void finish();

  bool has_text() const { return !text_.empty(); }
  /// What was written since the last call.
  std::string take_text() { return std::exchange(text_, {}); }

 private:
  ExportFormat format_;
  std::span<const char* const> columns_;
  std::string text_;
  bool is_list_empty_ = true;
};

}  // namespace chartd::server
