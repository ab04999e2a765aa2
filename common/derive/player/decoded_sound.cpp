#include "common/derive/player/decoded_sound.hpp"

#include <sndfile.hh>

#include <algorithm>
#include <cstdio>
#include <vector>

namespace chartd {
namespace {

constexpr sf_count_t kFramesAtOnce = 8192;

/// A file in memory, as libsndfile reads and writes it.
struct MemoryFile {
  std::string bytes;
  sf_count_t at = 0;

  static MemoryFile& of(void* file) { return *static_cast<MemoryFile*>(file); }
  static sf_count_t length(void* file) { return std::ssize(of(file).bytes); }
  static sf_count_t tell(void* file) { return of(file).at; }

  static sf_count_t seek(sf_count_t offset, int whence, void* file) {
    if (whence == SEEK_CUR) offset += tell(file);
    if (whence == SEEK_END) offset += length(file);
    of(file).at = std::max<sf_count_t>(offset, 0);
    return of(file).at;
  }

  static sf_count_t read(void* into, sf_count_t wanted, void* file) {
    auto& [bytes, at] = of(file);
    if (at >= std::ssize(bytes)) return 0;
    const auto count = static_cast<sf_count_t>(bytes.copy(static_cast<char*>(into), wanted, at));
    at += count;
    return count;
  }

  static sf_count_t write(const void* from, sf_count_t count, void* file) {
    auto& [bytes, at] = of(file);
    bytes.resize(std::max<sf_count_t>(std::ssize(bytes), at + count));
    std::copy_n(static_cast<const char*>(from), count, bytes.begin() + at);
    at += count;
    return count;
  }
};

}  // namespace

std::optional<std::string> decode_to_flac(std::string sound, double max_seconds,
                                          const std::stop_token& stop) {
  SF_VIRTUAL_IO io{.get_filelen = MemoryFile::length,
                   .seek = MemoryFile::seek,
                   .read = MemoryFile::read,
                   .write = MemoryFile::write,
                   .tell = MemoryFile::tell};
  MemoryFile source{.bytes = std::move(sound)};
  MemoryFile flac;
  SndfileHandle reader(io, &source);
  if (reader.error() != SF_ERR_NO_ERROR) return std::nullopt;
  sf_count_t frames = 0;
  {
    SndfileHandle writer(io, &flac, SFM_WRITE, SF_FORMAT_FLAC | SF_FORMAT_PCM_16, reader.channels(),
                         reader.samplerate());
    if (writer.error() != SF_ERR_NO_ERROR) return std::nullopt;
    double fastest_level = 0;
    writer.command(SFC_SET_COMPRESSION_LEVEL, &fastest_level, sizeof fastest_level);
    // Lossy music overshoots full scale, which would otherwise wrap around and click.
    writer.command(SFC_SET_CLIPPING, nullptr, SF_TRUE);
    std::vector<float> samples(kFramesAtOnce * reader.channels());
    // The header's length is not trusted: it is far off for some MP3s.
    for (sf_count_t count = 0; (count = reader.readf(samples.data(), kFramesAtOnce)) > 0;) {
      frames += count;
      const bool is_too_long = static_cast<double>(frames) > max_seconds * reader.samplerate();
      if (is_too_long || stop.stop_requested()) return std::nullopt;
      if (writer.writef(samples.data(), count) != count) return std::nullopt;
    }
  }  // Closing the writer completes the file.
  if (frames == 0) return std::nullopt;
  return std::move(flac.bytes);
}

}  // namespace chartd
