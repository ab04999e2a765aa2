#include "common/check/text_positions.hpp"

#include <algorithm>
#include <optional>
#include <system_error>
#include <utility>

#include "common/base/byte_stream.hpp"
#include "common/base/encoding.hpp"
#include "common/os/path.hpp"
#include "common/package/package.hpp"

namespace chartd {
namespace {

std::string parent_pointer(const std::string& pointer) {
  const std::size_t slash = pointer.rfind('/');
  return slash == std::string::npos ? "" : pointer.substr(0, slash);
}

/// Walks a JSON text once. A parser's values do not tell where they stood, and asking simdjson for
/// each pointer would read the text again each time.
class PointerScanner {
 public:
  /// The scan sets the offset of each value that `wanted` lists. It must list their parents too.
  PointerScanner(std::string_view text, std::map<std::string, std::optional<std::size_t>>& wanted)
      : text_(text), wanted_(wanted) {}

  void scan() {
    for (at_ = text_.find('{'); at_ < text_.size(); ++at_) {
      const char byte = text_[at_];
      if (byte == '}' || byte == ']') {
        close();
        if (open_.empty()) return;
      } else if (byte == ',') {
        next_member();
      } else if (byte == '"' && expects_key()) {
        open_.back().key = std::string(skip_string());
      } else if (byte > ' ' && byte != ':') {
        take_value(byte);
      }
    }
  }

 private:
  /// An open object or array that is wanted.
  struct Container {
    std::string pointer;
    bool is_array = false;
    std::size_t index = 0;
    std::optional<std::string> key;
  };

  bool expects_key() const {
    return unwanted_depth_ == 0 && !open_.back().is_array && !open_.back().key;
  }

  void close() {
    if (unwanted_depth_ > 0) {
      --unwanted_depth_;
    } else {
      open_.pop_back();
    }
  }

  void next_member() {
    if (unwanted_depth_ > 0) return;
    ++open_.back().index;
    open_.back().key.reset();
  }

  std::string_view skip_string() {
    const std::size_t start = ++at_;
    while (at_ < text_.size() && text_[at_] != '"') at_ += text_[at_] == '\\' ? 2 : 1;
    return text_.substr(start, at_ - start);
  }

  std::string current_pointer() const {
    if (open_.empty()) return "";
    const Container& parent = open_.back();
    std::string pointer = parent.pointer + '/';
    if (parent.is_array) return pointer + std::to_string(parent.index);
    for (const char byte : parent.key.value_or("")) {
      if (byte == '~' || byte == '/') {
        pointer += byte == '~' ? "~0" : "~1";
      } else {
        pointer += byte;
      }
    }
    return pointer;
  }

  void take_value(char byte) {
    const auto found = unwanted_depth_ == 0 ? wanted_.find(current_pointer()) : wanted_.end();
    if (found != wanted_.end()) found->second = at_;
    if (byte == '"') {
      skip_string();
    } else if (byte != '{' && byte != '[') {
      at_ = std::min(text_.find_first_of(",]}", at_), text_.size()) - 1;
    } else if (found != wanted_.end()) {
      open_.push_back({.pointer = found->first, .is_array = byte == '['});
    } else {
      ++unwanted_depth_;
    }
  }

  std::string_view text_;
  std::map<std::string, std::optional<std::size_t>>& wanted_;
  std::size_t at_ = 0;
  std::vector<Container> open_;
  std::size_t unwanted_depth_ = 0;
};

/// Fills in the position of each offset.
void count_positions(std::string_view text, std::map<std::size_t, TextPosition>& by_offset) {
  TextPosition position;
  std::size_t at = 0;
  for (auto& [offset, result] : by_offset) {
    for (; at < offset; ++at) {
      const bool continues_character = (text[at] & 0xC0) == 0x80;
      if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n')) {
        position = {.line = position.line + 1, .column = 1};
      } else if (!continues_character) {
        ++position.column;
      }
    }
    result = position;
  }
}

std::string read_source_file(const Report& report, const std::string& name, const Limits& limits) {
  const std::filesystem::path path = os::path_from_utf8(report.source);
  const auto max_bytes = static_cast<std::size_t>(limits.max_chart_bytes);
  if (report.source_kind == SourceKind::bare_chart) return read_up_to(file_source(path), max_bytes);
  const Package folder(path, limits);
  const Package::File* file = folder.find(name);
  return file == nullptr ? "" : read_up_to(folder.open(*file), max_bytes);
}

}  // namespace

std::map<std::string, TextPosition> locate_pointers(std::string_view json,
                                                    const std::vector<std::string>& pointers) {
  std::map<std::string, std::optional<std::size_t>> offsets{{"", std::nullopt}};
  for (std::string pointer : pointers) {
    for (; !pointer.empty(); pointer = parent_pointer(pointer)) offsets.try_emplace(pointer);
  }
  PointerScanner(json, offsets).scan();
  std::map<std::size_t, TextPosition> by_offset;
  for (const auto& [pointer, offset] : offsets) {
    if (offset) by_offset.try_emplace(*offset);
  }
  count_positions(json, by_offset);

  std::map<std::string, TextPosition> positions;
  for (const std::string& pointer : pointers) {
    std::string present = pointer;
    while (!present.empty() && !offsets.at(present)) present = parent_pointer(present);
    if (const auto offset = offsets.at(present)) positions[pointer] = by_offset.at(*offset);
  }
  return positions;
}

void add_text_positions(Report& report, const Limits& limits) try {
  if (report.source_kind == SourceKind::zip) return;
  std::map<std::string, std::vector<ReportedFinding*>> by_file;
  for (ReportedFinding& finding : report.findings) {
    if (!finding.pointer.empty() && !finding.text_line) by_file[finding.file].push_back(&finding);
  }
  for (const auto& [file, findings] : by_file) {
    std::vector<std::string> pointers;
    for (const ReportedFinding* finding : findings) pointers.push_back(finding->pointer);
    const auto positions =
        locate_pointers(decode_text(read_source_file(report, file, limits)).text, pointers);
    for (ReportedFinding* finding : findings) {
      const auto found = positions.find(finding->pointer);
      if (found == positions.end()) continue;
      finding->text_line = found->second.line;
      finding->text_column = found->second.column;
    }
  }
} catch (const Refusal&) {
  // Ignored: the folder has changed since the check, and the findings keep their pointers.
} catch (const std::system_error&) {
  // Ignored: as above.
}

}  // namespace chartd
