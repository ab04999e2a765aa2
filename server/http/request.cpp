#include "server/http/request.hpp"

#include <algorithm>

namespace chartd::server {
namespace {

std::optional<std::string_view> value_named(const NamedValues& values, std::string_view name) {
  const auto found = std::ranges::find(values, name, &NamedValues::value_type::first);
  if (found == values.end()) return std::nullopt;
  return found->second;
}

}  // namespace

std::optional<std::string_view> Request::header(std::string_view name) const {
  return value_named(headers, name);
}

std::optional<std::string_view> Request::query(std::string_view name) const {
  return value_named(target.query, name);
}

std::string_view Request::path() const {
  return std::string_view(raw_target).substr(0, raw_target.find('?'));
}

Language Request::language() const {
  if (const auto asked = parse_language(query("lang").value_or(""))) return *asked;
  return preferred_language(header("accept-language").value_or(""));
}

}  // namespace chartd::server
