#pragma once

#include <string>
#include <string_view>

#include "common/base/byte_stream.hpp"
#include "common/os/crypto.hpp"

namespace chartd {

class Sha256 {
 public:
  void update(std::string_view bytes) { context_.update(bytes); }

  /// The hash of all bytes so far, in lower case. More may follow.
  std::string hex() const;

 private:
  os::Sha256Context context_;
};

std::string sha256_hex(std::string_view bytes);
/// Reads the source to its end.
std::string sha256_of(ByteSource source);

/// Passes on what `source` gives, and adds it to `hash`, which must outlive the result.
ByteSource hashed(ByteSource source, Sha256& hash);

/// Whether the text has the form of such a hash: 64 hex digits in lower case.
bool is_sha256(std::string_view text);

}  // namespace chartd
