#pragma once

#include "client/cli/command.hpp"
#include "common/base/json_fields.hpp"

namespace chartd::cli {

/// Prints a playtest summary for people. One from an older server has no spots, and less advice.
void print_playtest(const Context& context, const Json& summary);

}  // namespace chartd::cli
