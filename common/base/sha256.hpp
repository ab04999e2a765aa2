#pragma once

#include <string>
#include <string_view>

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

/// Whether the text has the form of such a hash: 64 hex digits in lower case.
bool is_sha256(std::string_view text);

}  // namespace chartd
