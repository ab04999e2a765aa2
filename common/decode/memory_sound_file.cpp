#include "common/decode/memory_sound_file.hpp"

#include <algorithm>
#include <cstdio>
#include <mutex>

namespace chartd {
namespace {

/// Opening a file writes to globals of libsndfile.
std::mutex sound_opening_mutex;

}  // namespace

SF_VIRTUAL_IO MemorySoundFile::callbacks() {
  static constexpr auto of = [](void* file) -> MemorySoundFile& {
    return *static_cast<MemorySoundFile*>(file);
  };
  const auto length = [](void* file) -> sf_count_t { return std::ssize(of(file).bytes_); };
  const auto tell = [](void* file) { return of(file).position_; };
  const auto seek = [](sf_count_t offset, int whence, void* file) {
    if (whence == SEEK_CUR) offset += of(file).position_;
    if (whence == SEEK_END) offset += std::ssize(of(file).bytes_);
    of(file).position_ = std::max<sf_count_t>(offset, 0);
    return of(file).position_;
  };
  const auto read = [](void* into, sf_count_t wanted, void* file) -> sf_count_t {
    MemorySoundFile& self = of(file);
    if (self.position_ >= std::ssize(self.bytes_)) return 0;
    const auto count =
        static_cast<sf_count_t>(self.bytes_.copy(static_cast<char*>(into), wanted, self.position_));
    self.position_ += count;
    return count;
  };
  const auto write = [](const void* from, sf_count_t count, void* file) {
    MemorySoundFile& self = of(file);
    self.written_.resize(std::max<sf_count_t>(std::ssize(self.written_), self.position_ + count));
    std::copy_n(static_cast<const char*>(from), count, self.written_.begin() + self.position_);
    self.bytes_ = self.written_;
    self.position_ += count;
    return count;
  };
  return {.get_filelen = length, .seek = seek, .read = read, .write = write, .tell = tell};
}

SndfileHandle MemorySoundFile::open_to_read() {
  SF_VIRTUAL_IO io = callbacks();
  const std::lock_guard lock(sound_opening_mutex);
  return {io, this};
}

SndfileHandle MemorySoundFile::open_to_write(int format, int channels, int sample_rate) {
  SF_VIRTUAL_IO io = callbacks();
  const std::lock_guard lock(sound_opening_mutex);
  return {io, this, SFM_WRITE, format, channels, sample_rate};
}

}  // namespace chartd
