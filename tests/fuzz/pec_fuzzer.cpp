#include "tests/fuzz/fuzz.hpp"

// Keeps to the PEC reader, which takes all that is not JSON.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes = chartd::fuzz::text_of(data, size);
  if (bytes.starts_with('{') || bytes.starts_with('[')) return -1;
  chartd::fuzz::exercise_chart(bytes);
  return 0;
}
