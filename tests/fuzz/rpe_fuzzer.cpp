#include "tests/fuzz/fuzz.hpp"

// Keeps to the RPE reader, which takes any JSON that names no official key.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes = chartd::fuzz::text_of(data, size);
  if (!bytes.starts_with('{') || bytes.find("formatVersion") != std::string::npos) return -1;
  chartd::fuzz::exercise_chart(bytes);
  return 0;
}
