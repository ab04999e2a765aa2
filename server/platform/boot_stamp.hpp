#pragma once

#include <string>

namespace chartd::server {

/// Changes when the machine restarts, which may have cost files that were never synced, and when
/// the program's own file is replaced.
std::string boot_stamp();

}  // namespace chartd::server
