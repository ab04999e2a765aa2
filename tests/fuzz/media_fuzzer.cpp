#include <algorithm>
#include <cmath>

#include "common/check/media_analysis.hpp"
#include "common/package/media.hpp"
#include "tests/fuzz/fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace chartd;
  const std::string bytes = fuzz::text_of(data, size);
  ByteStream stream(memory_source(bytes));
  const double seconds = probe_media(stream).seconds.value_or(0);
  fuzz::require(std::isfinite(seconds) && seconds >= 0, "a length is a number of seconds");
  // Small limits keep each run short.
  const Limits limits{.max_music_seconds = 5, .max_picture_pixels = 100'000};
  for (const MediaRole role : {MediaRole::music, MediaRole::picture}) {
    const MediaAnalysis analysis = analyse_media(bytes, role, limits, {});
    const auto is_finite = [](float strength) { return std::isfinite(strength); };
    fuzz::require(std::ranges::all_of(analysis.onsets.strength, is_finite), "an onset is a number");
  }
  return 0;
}
