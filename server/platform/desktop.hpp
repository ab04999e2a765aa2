#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// The user's side of the PC: the browser, and other programs.

namespace chartd::server {

/// Opens an http address in the default browser, and does not wait. False if there is none.
bool open_in_browser(const std::string& url);

/// The folder of each running Windows program with this file name, such as "PhiEdit.exe".
std::vector<std::filesystem::path> folders_of_running_program(std::string_view file_name);

/// Where people unzip programs: the desktop, downloads, documents, and the root of each local
/// drive. Some may not exist.
std::vector<std::filesystem::path> usual_program_folders();

}  // namespace chartd::server
