#include <sndfile.h>

#include <stdexcept>

#include "common/decode/picture_decoder.hpp"
#include "common/decode/sound_decoder.hpp"
#include "common/os/path.hpp"
#include "common/time/percentile.hpp"
#include "tests/bench/server/benches.hpp"
#include "tests/support/sample_song.hpp"

namespace chartd::bench {
namespace {

constexpr int kDeepRounds = 21;

/// Real packages, or else two minutes of made-up music as a stereo Ogg.
std::vector<std::filesystem::path> songs(const test::TempDir& folder) {
  if (const auto corpus = test::corpus_path()) {
    return {*corpus / "packages/stay.zip", *corpus / "packages/odd-easings.zip",
            *corpus / "folders/56493618", *corpus / "packages/no-info.zip"};
  }
  constexpr double kSeconds = 120;
  test::Files files = test::song_files(kSeconds);
  // Written twice as slowly, and played at twice the rate.
  const auto attacks = test::attack_times(test::song_beats(kSeconds), 0, /*stretch=*/2);
  files["song.wav"] =
      test::sound_file(test::song_samples(attacks, 2 * kSeconds), SF_FORMAT_OGG | SF_FORMAT_VORBIS,
                       2 * test::kSongRate, /*channels=*/2);
  test::write_bytes(folder / "made-up.pez", test::zip_of(files));
  return {folder / "made-up.pez"};
}

/// From bytes in memory, with nothing done to the result.
double bare_decoding_seconds(const std::string& music, const std::string& cover) {
  const Limits limits;
  return seconds_for([&] {
    if (decode_sound(music, static_cast<double>(limits.max_music_seconds),
                     [](const SoundBlock&) {}) ||
        !decode_picture(cover, limits.max_picture_pixels)) {
      throw std::runtime_error("the music or the cover does not decode");
    }
  });
}

}  // namespace

void deep_check() {
  const test::TempDir folder;
  for (const std::filesystem::path& path : songs(folder)) {
    test::Files files = test::files_in(path);
    const PackageInfo info = load({.path = path}).info;
    test::Daemon daemon;
    daemon.upload(test::zip_of(files));
    wait_until_idle(daemon);
    std::vector<double> first, second;
    for (int round = 0; round < kDeepRounds; ++round) {
      const double bare = bare_decoding_seconds(files.at(info.music), files.at(info.illustration));
      const double checking = seconds_for([&] {
        const int status = daemon.chartctl({"check", "--deep", os::to_utf8(path)}).status;
        if (status != 0) throw std::runtime_error("the check failed");
      });
      first.push_back(checking / bare);

      files.at(info.chart) += ' ';
      const std::string id = daemon.upload(test::zip_of(files));
      // The background job starts as the upload is answered, and this request waits for it.
      const double analysing = seconds_for([&] {
        const Json deep = daemon.get_json("/api/v1/charts/" + id + "/report?deep=1");
        if (deep.at("timing").is_null()) throw std::runtime_error("the report has no timing");
      });
      second.push_back(analysing / bare);
      wait_until_idle(daemon);
    }
    const std::string name = os::to_utf8(path.filename());
    report("check --deep of " + name + " / bare decoding", with_spread(first), "at most 1.5",
           percentile(first, 50) <= 1.5);
    report("Deep report of its next revision / the same", with_spread(second), "at most 0.2",
           percentile(second, 50) <= 0.2);
  }
}

}  // namespace chartd::bench
