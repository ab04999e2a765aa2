#pragma once

#include <cstdint>

namespace chartd {

inline constexpr std::int64_t kMiB = 1024 * 1024;

/// The default of the setting validation_timeout_seconds.
inline constexpr double kDefaultValidationSeconds = 60;

/// How large a package and its chart may be. Each member's name is its setting's key.
struct Limits {
  std::int64_t max_upload_bytes = 512 * kMiB;
  std::int64_t max_unpacked_bytes = 2048 * kMiB;
  std::int64_t max_chart_bytes = 256 * kMiB;
  std::int64_t max_zip_entries = 10'000;
  std::int64_t max_json_depth = 64;
  std::int64_t max_lines = 100'000;
  std::int64_t max_layers = 32;  ///< of one line; RPE makes 5
  std::int64_t max_notes = 2'000'000;
  std::int64_t max_events = 5'000'000;
  std::int64_t max_table_pieces = 20'000'000;
  std::int64_t max_music_seconds = 7200;
  std::int64_t max_picture_pixels = 50'000'000;  ///< for decoding, which takes 4 bytes for each
};

}  // namespace chartd
