#include <optional>

#include "server/http/multipart.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace {

using chartd::server::MultipartReader;

/// The file's name and bytes, or nothing if the body is refused.
std::optional<std::pair<std::string, std::string>> read_in_chunks(std::string_view body,
                                                                  std::size_t chunk) {
  std::pair<std::string, std::string> file;
  MultipartReader reader("B", {[&](const std::string& name) { file = {name, ""}; },
                               [&](std::string_view bytes) { file.second += bytes; }});
  for (std::size_t at = 0; at < body.size(); at += chunk) {
    if (!reader.feed(body.substr(at, chunk))) return std::nullopt;
  }
  return reader.finish() ? std::optional(file) : std::nullopt;
}

}  // namespace

// The first byte is the size of the chunks.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return -1;
  const std::string body = chartd::fuzz::text_of(data + 1, size - 1);
  chartd::fuzz::require(read_in_chunks(body, data[0] + 1U) == read_in_chunks(body, size),
                        "the result does not depend on how the body is cut into chunks");
  return 0;
}
