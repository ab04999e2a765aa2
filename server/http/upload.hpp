#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "common/base/hashed_file.hpp"
#include "server/http/multipart.hpp"

namespace chartd::server {

/// The file in a request's body, which is streamed to a temporary file.
class Upload {
 public:
  Upload(const std::filesystem::path& folder, std::uint64_t max_bytes);
  Upload(const Upload&) = delete;
  Upload& operator=(const Upload&) = delete;

  /// Reads a multipart `content_type`'s body as a form, and refuses a length that is too large.
  Outcome<> expect(std::string_view content_type, std::optional<std::uint64_t> content_length);
  Outcome<> write(std::string_view chunk);
  /// Call it once the body has ended.
  Outcome<> check_complete() const;

  /// For the route to finish.
  HashedFileWriter& file() { return file_; }
  /// The name that a form gave it, or empty.
  const std::string& name() const { return name_; }

 private:
  Outcome<> check_size(std::uint64_t body_bytes) const;

  HashedFileWriter file_;
  std::uint64_t max_bytes_;
  std::uint64_t body_bytes_ = 0;
  std::optional<MultipartReader> form_;
  std::string name_;
};

}  // namespace chartd::server
