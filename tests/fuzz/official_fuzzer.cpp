#include "tests/fuzz/fuzz.hpp"

// Keeps to the reader of official charts.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes = chartd::fuzz::text_of(data, size);
  if (bytes.find(R"("formatVersion")") == std::string::npos) return -1;
  chartd::fuzz::exercise_chart(bytes);
  return 0;
}
