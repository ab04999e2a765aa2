#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace chartd::os {

enum class System { linux_system, wsl, windows };

System this_system();

/// Whether this is WSL with its own virtual network, which phones cannot reach.
bool is_behind_wsl();

std::string host_name();

/// In UTF-8. Empty if the variable is unset or empty.
std::optional<std::string> environment(const std::string& name);

/// The locale of the user's messages, such as "zh_CN.UTF-8" or "zh-CN". Empty if there is none.
std::string user_locale();

/// Where the user's programs keep their data: $XDG_DATA_HOME, else ~/.local/share; on Windows,
/// %LOCALAPPDATA%.
std::filesystem::path user_data_folder();

/// Raises the limit on open files and sockets as far as the system allows.
void allow_many_open_files();

}  // namespace chartd::os
