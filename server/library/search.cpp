#include "server/library/search.hpp"

#include <sqlite3.h>
#include <utf8.h>

#include <algorithm>
#include <exception>

#include "common/base/text.hpp"
#include "common/os/letter_case.hpp"

namespace chartd::server {
namespace {

/// A Chinese keyboard types full-width spaces, letters and punctuation.
char32_t to_plain_form(char32_t character) {
  constexpr char32_t kFullWidthSpace = U'\u3000';
  constexpr char32_t kNoBreakSpace = U'\u00A0';
  constexpr char32_t kFirstFullWidth = U'\uFF01';  // stands for '!', and the rest of ASCII follows
  constexpr char32_t kLastFullWidth = U'\uFF5E';
  if (character < U' ' || character == kFullWidthSpace || character == kNoBreakSpace) return U' ';
  if (character >= kFirstFullWidth && character <= kLastFullWidth) {
    return character - kFirstFullWidth + U'!';
  }
  return character;
}

std::string comparable(std::string_view text) {
  std::u32string characters = utf8::utf8to32(utf8::replace_invalid(text));
  std::ranges::transform(characters, characters.begin(), to_plain_form);
  return os::upper_case(utf8::utf32to8(characters));
}

std::string_view text_of_argument(sqlite3_value* value) {
  const auto* bytes = reinterpret_cast<const char*>(sqlite3_value_text(value));
  if (bytes == nullptr) return {};
  return {bytes, static_cast<std::size_t>(sqlite3_value_bytes(value))};
}

void matches_search(sqlite3_context* call, int /*count*/, sqlite3_value** arguments) {
  // An exception must not pass through SQLite's C code.
  try {
    const Search search(text_of_argument(arguments[1]));
    sqlite3_result_int(call, search.matches(text_of_argument(arguments[0])) ? 1 : 0);
  } catch (const std::exception& failure) {
    sqlite3_result_error(call, failure.what(), -1);
  }
}

}  // namespace

Search::Search(std::string_view query) {
  constexpr std::size_t kMaxQueryCharacters = 500;
  const std::string words = comparable(first_characters(query, kMaxQueryCharacters));
  for (const std::string_view word : split(words, ' ')) words_.emplace_back(word);
}

bool Search::matches(std::string_view text) const {
  const std::string searched = comparable(text);
  return std::ranges::all_of(
      words_, [&](const std::string& word) { return searched.find(word) != std::string::npos; });
}

int add_search_function(sqlite3* connection) {
  constexpr int kArgumentCount = 2;
  return sqlite3_create_function(connection, "matches_search", kArgumentCount,
                                 SQLITE_UTF8 | SQLITE_DETERMINISTIC, nullptr, matches_search,
                                 nullptr, nullptr);
}

}  // namespace chartd::server
