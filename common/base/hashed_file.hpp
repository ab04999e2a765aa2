#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "common/base/sha256.hpp"
#include "common/os/temp_path.hpp"

namespace chartd {

/// A finished temporary file.
struct HashedFile {
  os::TempPath temp;
  std::uint64_t size = 0;
  std::string sha256;
};

/// Writes a temporary file that only its owner may read, and hashes the bytes as they come.
class HashedFileWriter {
 public:
  /// Makes the folder if it has gone.
  explicit HashedFileWriter(const std::filesystem::path& folder);

  void append(std::string_view bytes);
  /// Starts again with no bytes.
  void clear();
  std::uint64_t size() const { return size_; }
  /// See os::File::start_sync().
  void start_sync() const { file_.start_sync(); }

  /// Closes the file. Nothing may follow.
  HashedFile finish();

 private:
  os::TempPath temp_;
  os::File file_;
  std::optional<Sha256> hash_{std::in_place};
  std::uint64_t size_ = 0;
};

}  // namespace chartd
