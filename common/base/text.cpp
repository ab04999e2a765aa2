#include "common/base/text.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace chartd {
namespace {

using namespace std::string_view_literals;

/// One character of UTF-8, or one byte that is not part of any.
struct Character {
  std::string_view bytes;
  std::uint32_t code = 0;  ///< the code point, or the stray byte
  bool is_valid = false;
};

/// `text` must not be empty.
Character take_character(std::string_view& text) {
  constexpr std::size_t kLongestCharacterBytes = 4;
  const std::string_view head = text.substr(0, kLongestCharacterBytes);
  Character character{.bytes = head.substr(0, 1), .code = static_cast<unsigned char>(head[0])};
  if (utf8::find_invalid(head) != 0) {
    auto end = head.begin();
    character.code = utf8::next(end, head.end());
    character.bytes = {head.begin(), end};
    character.is_valid = true;
  }
  text.remove_prefix(character.bytes.size());
  return character;
}

bool is_unprintable(std::uint32_t code) {
  const bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0);
  const bool is_line_separator = code == 0x2028 || code == 0x2029;
  const bool is_direction_override =
      (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return is_control || is_line_separator || is_direction_override;
}

std::string escaped(std::string_view bytes, bool as_json) {
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const Character character = take_character(bytes);
    if (character.is_valid && !is_unprintable(character.code)) {
      text += character.bytes;
    } else if (as_json || character.bytes.size() > 1) {
      text += fmt::format("\\u{:04x}", character.code);
    } else {
      text += fmt::format("\\x{:02x}", character.code);
    }
  }
  return text;
}

}  // namespace

std::string_view first_characters(std::string_view text, std::size_t count) {
  std::string_view after = text;
  for (; count > 0 && !after.empty(); --count) take_character(after);
  return text.substr(0, text.size() - after.size());
}

std::string printable(std::string_view bytes) { return escaped(bytes, /*as_json=*/false); }

std::string printable_json(std::string_view json) { return escaped(json, /*as_json=*/true); }

std::string quote(std::string_view bytes) {
  constexpr std::size_t kMaxQuotedCharacters = 80;
  const std::string_view shown = first_characters(bytes, kMaxQuotedCharacters);
  return fmt::format("\"{}{}\"", printable(shown), shown.size() < bytes.size() ? "…" : "");
}

std::string_view trim(std::string_view text) {
  constexpr std::array kBlanks{" "sv,  "\t"sv,     "\r"sv,     "\n"sv,
                               "\0"sv, "\u3000"sv, "\u00a0"sv, "\ufeff"sv};
  std::size_t size_before = 0;
  do {
    size_before = text.size();
    for (const std::string_view blank : kBlanks) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  } while (text.size() < size_before);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (true) {
    const std::size_t end = text.find(separator);
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::string_view take_line(std::string_view& text) {
  const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line(text.begin(), end);
  text.remove_prefix(line.size());
  if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return line;
}

std::string with_line_feeds(std::string_view text) {
  std::string lines;
  while (!text.empty()) lines.append(take_line(text)).push_back('\n');
  return lines;
}

std::optional<double> parse_decimal(std::string_view text) {
  // trim() is slow, and a PEC chart has millions of numbers that do not need it.
  if (text.empty() || !is_digit(text.front()) || !is_digit(text.back())) text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number))
    return std::nullopt;
  return number;
}

std::string format_clock(double seconds, int decimals) {
  constexpr double kMinuteSeconds = 60;
  const double scale = std::pow(10, decimals);
  const double rounded = std::round(std::abs(seconds) * scale) / scale;
  const std::string_view sign = seconds < 0 && rounded > 0 ? "-" : "";
  const int seconds_width = decimals == 0 ? 2 : decimals + 3;  // two digits, the point, decimals
  return fmt::format("{}{:.0f}:{:0{}.{}f}", sign, std::floor(rounded / kMinuteSeconds),
                     std::fmod(rounded, kMinuteSeconds), seconds_width, decimals);
}

}  // namespace chartd
