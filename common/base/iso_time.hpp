#pragma once

#include <fmt/chrono.h>

#include <cstdint>
#include <string>

namespace chartd {

/// Such as "2026-12-25T12:00:00Z".
inline std::string iso_time(std::int64_t unix_seconds) {
  return fmt::format("{:%FT%TZ}", fmt::gmtime(std::time_t{unix_seconds}));
}

}  // namespace chartd
