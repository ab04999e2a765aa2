#include "common/package/entry_name.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "common/base/encoding.hpp"
#include "common/base/text.hpp"
#include "common/net/url.hpp"
#include "common/os/code_page.hpp"

namespace chartd {
namespace {

/// For a name in no known encoding. An escape with a backslash would read as a folder.
std::string with_non_ascii_escaped(std::string_view bytes) {
  std::string name;
  for (const char byte : bytes) {
    const std::string_view one_byte(&byte, 1);
    name += is_ascii(byte) ? std::string(one_byte) : percent_encoded(one_byte);
  }
  return name;
}

/// Chinese and Japanese take three bytes a character in UTF-8, and GBK seldom looks so by chance.
bool has_three_byte_character(std::string_view utf8_name) {
  constexpr unsigned char kFirstThreeByteLead = 0xE0;
  return std::ranges::any_of(utf8_name,
                             [](unsigned char byte) { return byte >= kFirstThreeByteLead; });
}

}  // namespace

EntryName decode_entry_name(const Archive::Entry& entry, bool has_gbk_names) {
  const std::string& raw = entry.raw_name;
  const bool is_valid_utf8 = is_utf8(raw);
  if (std::ranges::all_of(raw, is_ascii) || (is_valid_utf8 && entry.is_marked_utf8)) {
    return {.name = raw};
  }
  std::optional<std::string> as_gbk = os::utf8_from_chinese_code_page(raw);
  if (!as_gbk) return {.name = is_valid_utf8 ? raw : with_non_ascii_escaped(raw)};
  if (!is_valid_utf8) return {.name = std::move(*as_gbk)};
  if (has_gbk_names && !has_three_byte_character(raw)) {
    return {.name = std::move(*as_gbk), .other_name = raw};
  }
  return {.name = raw, .other_name = std::move(*as_gbk)};
}

std::string clean_path(std::string_view name) {
  std::string slashed(name);
  std::ranges::replace(slashed, '\\', '/');
  std::string clean;
  for (const std::string_view part : split(slashed, '/')) {
    if (part.empty() || part == ".") continue;
    if (!clean.empty()) clean += '/';
    clean += part;
  }
  return clean;
}

std::string loose_name(std::string_view name) { return lower_case(clean_path(trim(name))); }

bool is_litter(std::string_view path) {
  return std::ranges::any_of(split(path, '/'), [](std::string_view part) {
    const std::string lower = lower_case(part);
    return lower == "__macosx" || lower == ".ds_store" || lower == "thumbs.db" ||
           lower == "desktop.ini" || lower.starts_with("._");
  });
}

bool is_autosave(std::string_view path) {
  return lower_case(path.substr(path.rfind('/') + 1)).starts_with("autosave");
}

}  // namespace chartd
