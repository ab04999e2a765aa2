#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/text.hpp"

// The small grammar that HTTP header values share.

namespace chartd::server {

std::string_view trimmed(std::string_view text);

/// The trimmed, non-empty items. A separator inside double quotes does not count.
std::vector<std::string_view> split_items(std::string_view text, char separator);

/// The unquoted value of `name` in a list such as `form-data; name="file"`, in any letter case.
std::optional<std::string> parameter(std::string_view text, std::string_view name);

/// Decimal digits and nothing else. A number too large for the type gives its largest value.
std::optional<std::uint64_t> parse_count(std::string_view text);

/// "host" of "host:port" or "[host]:port".
std::string_view without_port(std::string_view authority);

}  // namespace chartd::server
