#pragma once

#include <sndfile.hh>

#include <string>
#include <string_view>

namespace chartd {

/// A file in memory, as libsndfile reads and writes it. It must outlive its handle.
class MemorySoundFile {
 public:
  /// For writing.
  MemorySoundFile() = default;
  /// For reading. The bytes must outlive it.
  explicit MemorySoundFile(std::string_view bytes) : bytes_(bytes) {}
  MemorySoundFile(const MemorySoundFile&) = delete;
  MemorySoundFile& operator=(const MemorySoundFile&) = delete;

  /// If opening fails, the result's rawHandle() is null.
  SndfileHandle open_to_read();
  SndfileHandle open_to_write(int format, int channels, int sample_rate);

  /// Call it once the handle is gone, which completes the file.
  std::string take_written() { return std::move(written_); }

 private:
  static SF_VIRTUAL_IO callbacks();

  std::string written_;
  std::string_view bytes_;
  sf_count_t position_ = 0;
};

}  // namespace chartd
