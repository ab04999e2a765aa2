#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

namespace chartd {

/// The sound as 16-bit FLAC, which every browser reads, and starts at the same sample.
/// Empty if it cannot be decoded, has no samples or lasts over `max_seconds`, or once `stop` is
/// requested.
std::optional<std::string> decode_to_flac(std::string_view sound, double max_seconds,
                                          const std::stop_token& stop = {});

}  // namespace chartd
