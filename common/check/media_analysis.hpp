#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "common/alignment/onsets.hpp"
#include "common/decode/decode_fault.hpp"
#include "common/findings/limits.hpp"

namespace chartd {

/// What decoding a sound or a picture shows. It depends only on the file and on the limits.
struct MediaAnalysis {
  std::optional<DecodeFault> fault;
  Onsets onsets;  ///< only for the music
};

enum class MediaRole { music, sound, picture };

/// Throws Stopped once a stop is requested. Safe on any thread.
MediaAnalysis analyse_media(std::string_view bytes, MediaRole role, const Limits& limits,
                            const std::stop_token& stop);

/// Keeps analyses from one check to the next, which must have the same limits. It is called on the
/// thread that calls inspect().
class MediaCache {
 public:
  virtual ~MediaCache() = default;

  virtual std::optional<MediaAnalysis> find(const std::string& sha256, MediaRole role) = 0;
  virtual void keep(const std::string& sha256, MediaRole role, const MediaAnalysis& analysis) = 0;
};

/// Raise it when an analysis, or the form of its bytes, changes.
inline constexpr int kMediaAnalysisVersion = 1;

/// For a cache on the same machine.
std::string to_bytes(const MediaAnalysis& analysis);
/// Empty if the bytes are not those of an analysis.
std::optional<MediaAnalysis> read_media_analysis(std::string_view bytes);

}  // namespace chartd
