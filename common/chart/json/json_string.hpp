#pragma once

#include <string>
#include <string_view>

namespace chartd {

/// The text as a JSON string, with its quotes.
std::string json_string(std::string_view text);

}  // namespace chartd
