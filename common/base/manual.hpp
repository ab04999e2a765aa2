#pragma once

#include <string>
#include <string_view>

#include "common/base/usage.hpp"

namespace chartd {

/// The manual page ("man"), or the completions for a shell ("bash", "zsh" or "fish"). They are
/// installed for all users, so they are in English.
std::string manual(const Usage& program, std::string_view kind);

}  // namespace chartd
