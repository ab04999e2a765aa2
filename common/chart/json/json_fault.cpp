#include "common/chart/json/json_fault.hpp"

#include <nlohmann/json.hpp>
#include <utf8.h>

#include <algorithm>

#include "common/base/text.hpp"

namespace chartd {
namespace {

using nlohmann::json;

/// simdjson does not tell where most faults are, so a slower parser looks for the first.
struct FaultFinder : json::json_sax_t {
  bool null() override { return true; }
  bool boolean(bool) override { return true; }
  bool number_integer(number_integer_t) override { return true; }
  bool number_unsigned(number_unsigned_t) override { return true; }
  bool number_float(number_float_t, const string_t&) override { return true; }
  bool string(string_t&) override { return true; }
  bool binary(binary_t&) override { return true; }
  bool start_object(std::size_t) override { return --depth_left >= 0; }
  bool key(string_t&) override { return true; }
  bool end_object() override { return leave(); }
  bool start_array(std::size_t) override { return --depth_left >= 0; }
  bool end_array() override { return leave(); }
  bool parse_error(std::size_t read, const std::string&, const json::exception& error) override {
    last_read = read - 1;
    constexpr std::size_t kMaxReasonBytes = 200;  // the message may go on to quote megabytes
    reason = std::string_view(error.what()).substr(0, kMaxReasonBytes);
    return false;
  }

  bool leave() {
    ++depth_left;
    return true;
  }
  bool says(std::string_view words) const { return reason.find(words) != std::string::npos; }

  std::int64_t depth_left = 0;
  std::optional<std::size_t> last_read;
  std::string reason;
};

bool is_in_word(char letter) {
  return is_letter(letter) || is_digit(letter) || letter == '.' || letter == '-' || letter == '+';
}

/// The start of the token whose last byte is at `end`.
std::size_t token_start(std::string_view text, std::size_t end, bool is_string) {
  std::size_t start = end;
  if (is_string) {
    do {
      start = text.rfind('"', start - 1);
    } while (start > 0 && text[start - 1] == '\\');
    return start;
  }
  while (start > 0 && is_in_word(text[start]) && is_in_word(text[start - 1])) --start;
  return start;
}

Text fault_message(std::string_view text, std::size_t offset, const FaultFinder& fault) {
  if (offset >= text.size()) {
    return {"The JSON stops in the middle: the file is cut short, or a bracket is not closed.",
            "JSON 在中途结束：文件不完整，或有括号未闭合。"};
  }
  constexpr std::size_t kShownCharacters = 24;
  std::string_view shown = first_characters(text.substr(offset), kShownCharacters);
  if (fault.says("control character")) {
    return {"A string has a raw line break or control character; its closing quote may be missing.",
            "字符串中有未转义的换行或控制字符，可能缺少右引号。"};
  }
  if (fault.says("invalid string")) {
    return {R"(A string has a bad escape; write a backslash as \\.)",
            R"(字符串中有无效的转义；反斜杠应写作 \\。)"};
  }
  if (fault.says("number overflow")) return {"A number is too large.", "数字过大。"};
  if (shown.starts_with("//") || shown.starts_with("/*")) {
    return {"JSON allows no comments.", "JSON 不允许注释。"};
  }
  if ((shown[0] == ']' || shown[0] == '}') && trim(text.substr(0, offset)).ends_with(',')) {
    return say("JSON allows no comma before {}.", "JSON 不允许在 {} 之前出现逗号。", shown[0]);
  }
  return say("The JSON cannot go on with {}.", "JSON 在此处不应出现 {}。", quote(take_line(shown)));
}

}  // namespace

std::optional<Detail> describe_json_fault(std::string_view text, std::int64_t max_depth) {
  FaultFinder fault;
  fault.depth_left = max_depth;
  json::sax_parse(text, &fault);
  if (fault.depth_left < 0) return std::nullopt;
  // That parser accepts a lone scalar, and takes a NUL for the end.
  const std::size_t nul = text.find('\0');
  std::size_t offset = fault.last_read.value_or(nul == std::string_view::npos ? 0 : nul);
  if (offset < text.size() && !fault.says("invalid string")) {
    const bool is_string = text[offset] == '"' && fault.says("- unexpected string literal");
    offset = token_start(text, offset, is_string);
  }
  const std::string_view before = text.substr(0, offset);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  // The offset may lie inside a character, which then does not count.
  const std::string_view valid = line.substr(0, utf8::find_invalid(line));
  const auto characters = utf8::distance(valid.begin(), valid.end());
  return Detail{
      .message = fault_message(text, offset, fault),
      .place = {.text_line = std::ranges::count(before, '\n') + 1, .text_column = characters + 1}};
}

}  // namespace chartd
