#include "server/http/header_text.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

namespace chartd::server {

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::vector<std::string_view> split_items(std::string_view text, char separator) {
  std::vector<std::string_view> items;
  bool quoted = false;
  for (std::size_t start = 0, i = 0; i <= text.size(); ++i) {
    if (i < text.size() && text[i] == '"') quoted = !quoted;
    if (i < text.size() && (quoted || text[i] != separator)) continue;
    const std::string_view item = trimmed(text.substr(start, i - start));
    if (!item.empty()) items.push_back(item);
    start = i + 1;
  }
  return items;
}

std::optional<std::string> parameter(std::string_view text, std::string_view name) {
  for (const std::string_view item : split_items(text, ';')) {
    const std::size_t equals = item.find('=');
    if (equals == std::string_view::npos || lower_case(trimmed(item.substr(0, equals))) != name) {
      continue;
    }
    const std::string_view value = trimmed(item.substr(equals + 1));
    const bool is_quoted = value.size() >= 2 && value.front() == '"' && value.back() == '"';
    return std::string(is_quoted ? value.substr(1, value.size() - 2) : value);
  }
  return std::nullopt;
}

std::optional<std::uint64_t> parse_count(std::string_view text) {
  std::uint64_t count = std::numeric_limits<std::uint64_t>::max();
  const char* end = text.data() + text.size();
  if (text.empty() || std::from_chars(text.data(), end, count).ptr != end) return std::nullopt;
  return count;
}

std::string_view without_port(std::string_view authority) {
  if (authority.starts_with('[')) return authority.substr(1, authority.find(']') - 1);
  const std::size_t colon = authority.find(':');
  return colon == authority.rfind(':') ? authority.substr(0, colon) : authority;
}

}  // namespace chartd::server
