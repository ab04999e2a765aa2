#include "common/os/crypto.hpp"

#include <openssl/evp.h>
#include <openssl/rand.h>

#include <stdexcept>

namespace chartd::os {
namespace {

void require_hashing(bool succeeded) {
  if (!succeeded) throw std::runtime_error("OpenSSL cannot compute SHA-256");
}

}  // namespace

struct Sha256Context::State {
  std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

Sha256Context::Sha256Context() : state_(std::make_unique<State>()) {
  require_hashing(state_->context &&
                  EVP_DigestInit_ex(state_->context.get(), EVP_sha256(), nullptr) == 1);
}

Sha256Context::Sha256Context(const Sha256Context& other) : state_(std::make_unique<State>()) {
  require_hashing(state_->context &&
                  EVP_MD_CTX_copy_ex(state_->context.get(), other.state_->context.get()) == 1);
}

Sha256Context::~Sha256Context() = default;

void Sha256Context::update(std::string_view bytes) {
  require_hashing(EVP_DigestUpdate(state_->context.get(), bytes.data(), bytes.size()) == 1);
}

Sha256Context::Digest Sha256Context::digest() const {
  const Sha256Context copy(*this);
  Digest digest{};
  require_hashing(EVP_DigestFinal_ex(copy.state_->context.get(), digest.data(), nullptr) == 1);
  return digest;
}

void fill_with_random_bytes(std::span<unsigned char> bytes) {
  if (RAND_bytes(bytes.data(), static_cast<int>(bytes.size())) != 1) {
    throw std::runtime_error("OpenSSL has no random bytes");
  }
}

}  // namespace chartd::os
