#pragma once

#include <string>
#include <string_view>

#include "common/findings/findings.hpp"

namespace chartd {

/// What is wrong with a text that is not a JSON object or array, and at which line and column.
Detail describe_json_fault(std::string_view text);

}  // namespace chartd
