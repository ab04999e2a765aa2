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

std::string sha256_of(ByteSource source) {
  Sha256 hash;
  ByteStream(std::move(source)).drain([&](std::string_view bytes) { hash.update(bytes); });
  return hash.hex();
}

ByteSource hashed(ByteSource source, Sha256& hash) {
  return [source = std::move(source), &hash](std::span<char> buffer) {
    const std::size_t count = source(buffer);
    hash.update({buffer.data(), count});
    return count;
  };
}

bool is_sha256(std::string_view text) {
  constexpr std::size_t kHexDigits = 64;
  return text.size() == kHexDigits && text.find_first_not_of("0123456789abcdef") == text.npos;
}

}  // namespace chartd
