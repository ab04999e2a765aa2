#pragma once

#include <string>
#include <string_view>

namespace chartd {

/// A user's UTF-8 text on one line: trimmed, with spaces for control characters, and cut to
/// `max_characters`.
std::string short_text(std::string_view text, std::size_t max_characters);

}  // namespace chartd
