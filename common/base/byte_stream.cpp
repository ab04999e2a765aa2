#include "common/base/byte_stream.hpp"

#include <algorithm>
#include <climits>
#include <memory>

#include "common/os/file.hpp"

namespace chartd {
namespace {

constexpr std::size_t kChunkBytes = std::size_t{64} * 1024;
constexpr std::size_t kSpareBytes = 256;  // more than simdjson's padding

std::string_view slice(std::string_view bytes, std::size_t offset, std::size_t size) {
  return bytes.substr(std::min(offset, bytes.size()), size);
}

}  // namespace

ByteSource file_source(const std::filesystem::path& path) {
  const auto file = std::make_shared<os::File>(os::File::open(path));
  return [file](std::span<char> buffer) { return file->read_some(buffer); };
}

ByteSource memory_source(std::string_view bytes) {
  return [bytes](std::span<char> buffer) mutable {
    const std::size_t count = bytes.copy(buffer.data(), buffer.size());
    bytes.remove_prefix(count);
    return count;
  };
}

std::string read_up_to(const ByteSource& source, std::size_t max_bytes,
                       std::size_t expected_bytes) {
  std::string bytes;
  bytes.reserve(std::min(expected_bytes, max_bytes) + kSpareBytes);
  std::string chunk(std::min(kChunkBytes, max_bytes), '\0');
  while (bytes.size() < max_bytes) {
    const std::size_t count =
        source({chunk.data(), std::min(chunk.size(), max_bytes - bytes.size())});
    if (count == 0) break;
    bytes.append(chunk, 0, count);
  }
  return bytes;
}

std::string_view ByteStream::peek(std::size_t count) {
  while (buffer_.size() - position_ < count && !has_ended_) {
    buffer_.erase(0, position_);
    position_ = 0;
    const std::size_t kept = buffer_.size();
    buffer_.resize(kept + kChunkBytes);
    const std::size_t added = source_({buffer_.data() + kept, kChunkBytes});
    buffer_.resize(kept + added);
    has_ended_ = added == 0;
  }
  return std::string_view(buffer_).substr(position_, count);
}

std::string_view ByteStream::buffered() {
  peek(1);
  return std::string_view(buffer_).substr(position_);
}

std::uint64_t ByteStream::skip(std::uint64_t count) {
  std::uint64_t skipped = 0;
  while (skipped < count && !buffered().empty()) {
    const std::size_t step = std::min<std::uint64_t>(count - skipped, buffered().size());
    position_ += step;
    skipped += step;
  }
  return skipped;
}

bool ByteStream::skip_to(char byte) {
  for (std::string_view bytes = buffered(); !bytes.empty(); bytes = buffered()) {
    const std::size_t found = bytes.find(byte);
    position_ += std::min(found, bytes.size());
    if (found != std::string_view::npos) return true;
  }
  return false;
}

void ByteStream::drain(const std::function<void(std::string_view)>& sink) {
  for (std::string_view bytes = buffered(); !bytes.empty(); bytes = buffered()) {
    sink(bytes);
    position_ += bytes.size();
  }
}

std::uint64_t big_endian(std::string_view bytes, std::size_t offset, std::size_t size) {
  std::uint64_t number = 0;
  for (const char byte : slice(bytes, offset, size)) {
    number = (number << CHAR_BIT) | static_cast<unsigned char>(byte);
  }
  return number;
}

std::uint64_t little_endian(std::string_view bytes, std::size_t offset, std::size_t size) {
  std::uint64_t number = 0;
  int shift = 0;
  for (const char byte : slice(bytes, offset, size)) {
    number |= std::uint64_t{static_cast<unsigned char>(byte)} << shift;
    shift += CHAR_BIT;
  }
  return number;
}

bool has_at(std::string_view bytes, std::size_t offset, std::string_view magic) {
  return slice(bytes, offset, magic.size()) == magic;
}

}  // namespace chartd
