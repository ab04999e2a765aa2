#pragma once

#include <string>
#include <string_view>

namespace chartd::os {

/// Valid UTF-8 with the letters of every script in upper case, whatever the user's locale.
std::string upper_case(std::string_view utf8);

}  // namespace chartd::os
