#include "common/check/media_analysis.hpp"

#include <cstring>
#include <utility>

#include "common/base/json_fields.hpp"
#include "common/decode/picture_decoder.hpp"
#include "common/decode/sound_decoder.hpp"

namespace chartd {

MediaAnalysis analyse_media(std::string_view bytes, MediaRole role, const Limits& limits,
                            const std::stop_token& stop) {
  if (role == MediaRole::picture) {
    const DecodedPicture picture = decode_picture(bytes, limits.max_picture_pixels, stop);
    return picture ? MediaAnalysis{} : MediaAnalysis{.fault = picture.error()};
  }
  OnsetDetector detector;
  const auto listen = [&](const SoundBlock& block) {
    if (role == MediaRole::music) detector.add(block.samples, block.channels, block.sample_rate);
  };
  auto fault = decode_sound(bytes, static_cast<double>(limits.max_music_seconds), listen, stop,
                            ChannelNeed::only_their_mix);
  // Past a gap, the attacks would be at wrong times.
  if (fault || role != MediaRole::music) return {.fault = std::move(fault)};
  return {.onsets = detector.finish()};
}

// One line of JSON, and then the onsets as they lie in memory.
std::string to_bytes(const MediaAnalysis& analysis) {
  const std::vector<float>& strength = analysis.onsets.strength;
  Json head{{"onsets", strength.size()}};
  if (const auto& fault = analysis.fault) {
    head["fault"] = {{"kind", static_cast<int>(fault->kind)},
                     {"english", fault->reason.english},
                     {"chinese", fault->reason.chinese}};
  }
  std::string bytes = dump(head) + '\n';
  return bytes.append(reinterpret_cast<const char*>(strength.data()),
                      strength.size() * sizeof(float));
}

std::optional<MediaAnalysis> read_media_analysis(std::string_view bytes) {
  const std::size_t line_end = bytes.find('\n');
  if (line_end == std::string_view::npos) return std::nullopt;
  const std::string_view onsets = bytes.substr(line_end + 1);
  const auto read = [&](const Fields& head) -> std::optional<MediaAnalysis> {
    const std::size_t count = head.count("onsets");
    if (count * sizeof(float) != onsets.size()) return std::nullopt;
    MediaAnalysis analysis;
    analysis.onsets.strength.resize(count);
    if (count > 0) std::memcpy(analysis.onsets.strength.data(), onsets.data(), onsets.size());
    if (head.has("fault")) {
      const Fields fault = head.object("fault");
      analysis.fault = {.kind = static_cast<DecodeFault::Kind>(fault.count("kind")),
                        .reason = {fault.text("english"), fault.text("chinese")}};
    }
    return analysis;
  };
  return decode_fields(bytes.substr(0, line_end), read).value_or(std::nullopt);
}

}  // namespace chartd
