#include "common/base/gzip.hpp"

#include <zlib.h>

#include <memory>
#include <new>

namespace chartd {
namespace {

/// zlib tells the header by the window's bits: 16 more for gzip's, and negative for none.
void deflate_with(int window_bits, const ByteSource& source,
                  const std::function<void(std::string_view)>& sink) {
  constexpr int kDefaultMemoryLevel = 8;
  constexpr uInt kBlockBytes = 65536;
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, window_bits, kDefaultMemoryLevel,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> owner(&stream, deflateEnd);
  std::string input(kBlockBytes, '\0');
  std::string output(kBlockBytes, '\0');
  bool has_ended = false;
  for (int state = Z_OK; state != Z_STREAM_END;) {
    if (stream.avail_in == 0 && !has_ended) {
      stream.next_in = reinterpret_cast<Bytef*>(input.data());
      stream.avail_in = static_cast<uInt>(source(input));
      has_ended = stream.avail_in == 0;
    }
    stream.next_out = reinterpret_cast<Bytef*>(output.data());
    stream.avail_out = kBlockBytes;
    state = deflate(&stream, has_ended ? Z_FINISH : Z_NO_FLUSH);
    sink({output.data(), kBlockBytes - stream.avail_out});
  }
}

}  // namespace

std::string gzip(std::string_view bytes) {
  constexpr int kGzipWindowBits = MAX_WBITS + 16;
  std::string packed;
  deflate_with(kGzipWindowBits, memory_source(bytes),
               [&](std::string_view piece) { packed += piece; });
  return packed;
}

void deflate_raw(const ByteSource& source, const std::function<void(std::string_view)>& sink) {
  deflate_with(-MAX_WBITS, source, sink);
}

}  // namespace chartd
