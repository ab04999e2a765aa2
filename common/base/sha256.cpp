#include "common/base/sha256.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace chartd {

std::string Sha256::hex() const {
  const os::Sha256Context::Digest digest = context_.digest();
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string sha256_hex(std::string_view bytes) {
  Sha256 hash;
  hash.update(bytes);
  return hash.hex();
}

bool is_sha256(std::string_view text) {
  constexpr std::size_t kHexDigits = 64;
  return text.size() == kHexDigits && text.find_first_not_of("0123456789abcdef") == text.npos;
}

}  // namespace chartd
