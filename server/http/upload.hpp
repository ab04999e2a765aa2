#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "common/base/sha256.hpp"
#include "common/system/files.hpp"
#include "server/http/multipart.hpp"

namespace chartd::server {

/// A file on its way in: streamed to a temporary file and hashed as it comes.
class Upload {
 public:
  Upload(const std::filesystem::path& folder, std::uint64_t max_bytes);
  Upload(const Upload&) = delete;
  Upload& operator=(const Upload&) = delete;

  /// Reads a multipart `content_type`'s body as a form, and refuses a length that is too large.
  Result<> expect(std::string_view content_type, std::optional<std::uint64_t> content_length);
  Result<> write(std::string_view chunk);
  Result<> finish();

  TempFile& file() { return file_; }
  /// The SHA-256 of the file, after finish().
  const std::string& id() const { return id_; }
  /// The name that a form gave it, or empty.
  const std::string& name() const { return name_; }

 private:
  Result<> check_size(std::uint64_t body_bytes) const;
  void store(std::string_view bytes);

  TempFile file_;
  std::uint64_t max_bytes_;
  std::uint64_t body_bytes_ = 0;
  std::optional<Sha256> hash_{std::in_place};
  std::optional<MultipartReader> form_;
  std::string id_;
  std::string name_;
};

}  // namespace chartd::server
