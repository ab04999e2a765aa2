#pragma once

#include <string>

namespace chartd::server {

/// Two rows to a line, black on white whatever the terminal's colours are.
std::string qr_for_terminal(const std::string& text);

std::string qr_svg(const std::string& text);

}  // namespace chartd::server
