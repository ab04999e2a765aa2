#pragma once

#include <string>
#include <vector>

namespace chartd::os {

/// Splits a command line by Windows's rules, into UTF-8. There is one exception. Those rules read
/// the end of "D:\My charts\" as an escaped quote, though that is how a shell completes a folder.
/// Here it is a backslash and the closing quote.
std::vector<std::string> split_command_line(std::wstring line);

}  // namespace chartd::os
