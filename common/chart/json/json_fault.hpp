#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/findings/findings.hpp"

namespace chartd {

/// What is wrong with a text that is not a JSON object or array, and at which line and column.
/// Nothing if it nests more than `max_depth` deep before its first fault.
std::optional<Detail> describe_json_fault(std::string_view text, std::int64_t max_depth);

}  // namespace chartd
