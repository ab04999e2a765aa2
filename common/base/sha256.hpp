#pragma once

#include <memory>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace chartd {

class Sha256 {
 public:
  Sha256();

  void update(std::string_view bytes);

  /// The hash of all bytes so far, in lower case. More may follow.
  std::string hex() const;

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

std::string sha256_hex(std::string_view bytes);

}  // namespace chartd
