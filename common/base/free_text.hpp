#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// A chart's text has no limit of its own, and compresses a thousandfold. So whatever repeats it to
// others cuts it to one of these lengths, in characters. docs/http.md states them.

namespace chartd {

/// A chart's name, level and credits.
inline constexpr std::size_t kLongestChartName = 200;
/// A finding's message, file and pointer, and a value in a diff.
inline constexpr std::size_t kLongestQuotedText = 1000;
/// What a text line shows in the player.
inline constexpr std::size_t kLongestShownText = 10'000;

/// The UTF-8 text if it has at most `max_characters`. Else that many, of which the last is "…".
std::string cut_text(std::string_view text, std::size_t max_characters);

}  // namespace chartd
