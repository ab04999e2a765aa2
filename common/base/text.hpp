#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace chartd {

// For ASCII only. Unlike <cctype>, they take any char and ignore the locale.
constexpr bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }
constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_letter(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

/// At most `count` characters from the start of UTF-8 text. A stray byte counts as one.
std::string_view first_characters(std::string_view text, std::size_t count);

/// Makes any bytes safe for a terminal or a log: valid UTF-8, with control characters, direction
/// overrides and stray bytes written as escapes.
std::string printable(std::string_view bytes);

/// Compact JSON with the same meaning, in which the characters that printable() escapes are \u
/// escapes. JSON writers leave some of them raw.
std::string printable_json(std::string_view json);

/// Printable, in double quotes, and cut short if it is long.
std::string quote(std::string_view bytes);

/// Without white space (the full-width and no-break spaces too) and NULs at either end.
std::string_view trim(std::string_view text);

/// Changes ASCII letters only.
std::string lower_case(std::string_view text);

std::vector<std::string_view> split(std::string_view text, char separator);

/// Takes the first line off `text`. Lines end in LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

/// The same lines, each ending in LF.
std::string with_line_feeds(std::string_view text);

/// A finite number such as -1, +.5 or 8.00E+03, perhaps with white space around it.
std::optional<double> parse_decimal(std::string_view text);

/// Minutes and seconds, such as "1:06.125".
std::string format_clock(double seconds, int decimals = 3);

}  // namespace chartd
