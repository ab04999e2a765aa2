#include "common/os/crypto.hpp"

#include <windows.h>

// This needs <windows.h> before it.
#include <bcrypt.h>

#include <stdexcept>

namespace chartd::os {
namespace {

void require_hashing(NTSTATUS status) {
  if (!BCRYPT_SUCCESS(status)) throw std::runtime_error("Windows cannot compute SHA-256");
}

/// It is slow to open, and threads may share it, so it stays open.
BCRYPT_ALG_HANDLE sha256_provider() {
  static const BCRYPT_ALG_HANDLE provider = [] {
    BCRYPT_ALG_HANDLE opened = nullptr;
    require_hashing(::BCryptOpenAlgorithmProvider(&opened, BCRYPT_SHA256_ALGORITHM, nullptr, 0));
    return opened;
  }();
  return provider;
}

}  // namespace

struct Sha256Context::State {
  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    if (hash != nullptr) ::BCryptDestroyHash(hash);
  }

  BCRYPT_HASH_HANDLE hash = nullptr;
};

Sha256Context::Sha256Context() : state_(std::make_unique<State>()) {
  require_hashing(::BCryptCreateHash(sha256_provider(), &state_->hash, nullptr, 0, nullptr, 0, 0));
}

Sha256Context::Sha256Context(const Sha256Context& other) : state_(std::make_unique<State>()) {
  require_hashing(::BCryptDuplicateHash(other.state_->hash, &state_->hash, nullptr, 0, 0));
}

Sha256Context::~Sha256Context() = default;

void Sha256Context::update(std::string_view bytes) {
  constexpr std::size_t kLargestPart = std::size_t{1} << 30;  // a call's count has 32 bits
  while (!bytes.empty()) {
    const std::string_view part = bytes.substr(0, kLargestPart);
    auto* start = reinterpret_cast<PUCHAR>(const_cast<char*>(part.data()));  // it is only read
    require_hashing(::BCryptHashData(state_->hash, start, static_cast<ULONG>(part.size()), 0));
    bytes.remove_prefix(part.size());
  }
}

Sha256Context::Digest Sha256Context::digest() const {
  const Sha256Context copy(*this);
  Digest digest{};
  require_hashing(::BCryptFinishHash(copy.state_->hash, digest.data(), digest.size(), 0));
  return digest;
}

void fill_with_random_bytes(std::span<unsigned char> bytes) {
  if (bytes.empty()) return;
  const NTSTATUS status = ::BCryptGenRandom(nullptr, bytes.data(), static_cast<ULONG>(bytes.size()),
                                            BCRYPT_USE_SYSTEM_PREFERRED_RNG);
  if (!BCRYPT_SUCCESS(status)) throw std::runtime_error("Windows has no random bytes");
}

}  // namespace chartd::os
