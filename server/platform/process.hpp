#pragma once

#include <filesystem>
#include <string>

namespace chartd::server {

/// Makes a peer that hangs up, or a limit on a file's size, an error and not the process's end.
void prepare_process_for_serving();

/// The running program's own file. Empty if the system does not tell.
std::filesystem::path own_program_path();

/// Changes when the machine restarts, which may have cost files that were never synced, and when
/// the program's own file is replaced.
std::string boot_stamp();

}  // namespace chartd::server
