#include "common/os/crypto.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

namespace chartd::os {

std::string random_hex(std::size_t byte_count) {
  std::vector<unsigned char> bytes(byte_count);
  fill_with_random_bytes(bytes);
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

}  // namespace chartd::os
