#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "common/os/file.hpp"

namespace chartd::server {

/// Bytes that never change: an open file, or a text in memory. Copies share them, and any thread
/// may read them.
class Content {
 public:
  Content(os::File file) : file_(std::make_shared<const os::File>(std::move(file))) {}
  explicit Content(std::shared_ptr<const std::string> bytes) : bytes_(std::move(bytes)) {}

  std::uint64_t size() const { return file_ ? file_->size() : bytes_->size(); }

  /// Returns fewer bytes than asked only at the end.
  std::string read_at(std::uint64_t offset, std::size_t count) const {
    if (file_) return file_->read_at(offset, count);
    return offset < bytes_->size() ? bytes_->substr(offset, count) : std::string();
  }
  std::string read_all() const { return read_at(0, size()); }

  /// One of these two is null.
  const os::File* file() const { return file_.get(); }
  const std::string* bytes() const { return bytes_.get(); }

 private:
  std::shared_ptr<const os::File> file_;
  std::shared_ptr<const std::string> bytes_;
};

}  // namespace chartd::server
