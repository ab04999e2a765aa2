#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

// The system's own cryptography: OpenSSL, or BCrypt. Failures throw std::runtime_error.

namespace chartd::os {

class Sha256Context {
 public:
  using Digest = std::array<unsigned char, 32>;

  Sha256Context();
  ~Sha256Context();
  /// The copy goes on from the bytes so far.
  Sha256Context(const Sha256Context& other);
  Sha256Context& operator=(const Sha256Context&) = delete;

  void update(std::string_view bytes);
  /// The hash of all bytes so far. More may follow.
  Digest digest() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// From the system's secure source.
void fill_with_random_bytes(std::span<unsigned char> bytes);

/// That many random bytes, each as two hex digits.
std::string random_hex(std::size_t byte_count);

}  // namespace chartd::os
