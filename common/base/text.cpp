#include "common/base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace chartd {
namespace {

using namespace std::string_view_literals;

char32_t code_point(std::string_view character) {
  const auto lead = static_cast<unsigned char>(character[0]);
  char32_t code = character.size() == 1 ? lead : lead & (0x7FU >> character.size());
  for (const char byte : character.substr(1)) code = code << 6 | (byte & 0x3F);
  return code;
}

/// Controls, line separators, and the marks that reorder the text around them.
bool is_unprintable(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

std::string escaped(std::string_view bytes, bool as_json) {
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const std::size_t size = utf8_character_size(bytes);
    const std::string_view character = bytes.substr(0, std::max<std::size_t>(size, 1));
    const auto code = static_cast<unsigned>(code_point(character));
    if (size > 0 && !is_unprintable(code)) {
      text += character;
    } else if (as_json || size > 1) {
      text += fmt::format("\\u{:04x}", code);
    } else {
      text += fmt::format("\\x{:02x}", code);
    }
    bytes.remove_prefix(character.size());
  }
  return text;
}

}  // namespace

std::size_t utf8_character_size(std::string_view bytes) {
  if (bytes.empty()) return 0;
  const auto lead = static_cast<unsigned char>(bytes[0]);
  if (lead < 0x80) return 1;
  const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || bytes.size() < size) return 0;
  for (const char byte : bytes.substr(1, size - 1)) {
    if ((byte & 0xC0) != 0x80) return 0;
  }
  constexpr std::array<char32_t, 5> kSmallest{0, 0, 0x80, 0x800, 0x10000};
  const char32_t code = code_point(bytes.substr(0, size));
  const bool is_surrogate = code >= 0xD800 && code < 0xE000;
  return code < kSmallest[size] || code > 0x10FFFF || is_surrogate ? 0 : size;
}

std::string printable(std::string_view bytes) { return escaped(bytes, false); }

std::string printable_json(std::string_view json) { return escaped(json, true); }

std::string quote(std::string_view bytes) {
  constexpr int kMostCharacters = 80;
  std::size_t end = 0;
  for (int count = 0; count < kMostCharacters && end < bytes.size(); ++count) {
    end += std::max<std::size_t>(utf8_character_size(bytes.substr(end)), 1);
  }
  return fmt::format("\"{}{}\"", printable(bytes.substr(0, end)), end < bytes.size() ? "…" : "");
}

std::string_view trim(std::string_view text) {
  constexpr std::array kBlanks{" "sv,  "\t"sv,     "\r"sv,     "\n"sv,
                               "\0"sv, "\u3000"sv, "\u00a0"sv, "\ufeff"sv};
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view blank : kBlanks) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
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
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    parts.push_back(text.substr(0, end));
  }
  return parts;
}

std::string_view take_line(std::string_view& text) {
  const auto* end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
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
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  if (text.empty() || !is_digit(text.front()) || !is_digit(text.back())) text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::string format_clock(double seconds, int decimals) {
  const double scale = std::pow(10, decimals);
  const double rounded = std::round(std::abs(seconds) * scale) / scale;
  return fmt::format("{}{:.0f}:{:0{}.{}f}", seconds < 0 && rounded > 0 ? "-" : "",
                     std::floor(rounded / 60), std::fmod(rounded, 60),
                     decimals == 0 ? 2 : decimals + 3, decimals);
}

}  // namespace chartd
