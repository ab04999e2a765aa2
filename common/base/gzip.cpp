#include "common/base/gzip.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>

namespace chartd {

std::string gzip(std::string_view bytes) {
  constexpr int kGzipWindowBits = MAX_WBITS + 16;  // adding 16 asks for gzip's header
  constexpr int kDefaultMemoryLevel = 8;
  constexpr std::size_t kBlockBytes = 65536;
  constexpr std::size_t kMaxInputBytes = 1 << 30;  // zlib counts in 32 bits
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kGzipWindowBits, kDefaultMemoryLevel,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> owner(&stream, deflateEnd);
  std::string packed;
  std::array<char, kBlockBytes> block{};
  for (int state = Z_OK; state != Z_STREAM_END;) {
    const std::size_t offered = std::min(bytes.size(), kMaxInputBytes);
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
    stream.avail_in = static_cast<uInt>(offered);
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = block.size();
    state = deflate(&stream, offered == bytes.size() ? Z_FINISH : Z_NO_FLUSH);
    bytes.remove_prefix(offered - stream.avail_in);
    packed.append(block.data(), block.size() - stream.avail_out);
  }
  return packed;
}

}  // namespace chartd
