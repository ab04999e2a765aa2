#include <cmath>

#include "common/package/media.hpp"
#include "tests/fuzz/fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace chartd;
  const std::string bytes = fuzz::text_of(data, size);
  ByteStream stream(memory_source(bytes));
  const double seconds = probe_media(stream).seconds.value_or(0);
  fuzz::require(std::isfinite(seconds) && seconds >= 0, "a length is a number of seconds");
  return 0;
}
