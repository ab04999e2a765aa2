#include "common/base/hashed_file.hpp"

#include <utility>

namespace chartd {
namespace {

std::filesystem::path made(std::filesystem::path folder) {
  std::filesystem::create_directories(folder);
  return folder;
}

}  // namespace

HashedFileWriter::HashedFileWriter(const std::filesystem::path& folder)
    : temp_(made(folder)), file_(os::File::create(temp_.path(), os::Readers::owner)) {}

void HashedFileWriter::append(std::string_view bytes) {
  file_.append(bytes);
  hash_.value().update(bytes);
  size_ += bytes.size();
}

void HashedFileWriter::clear() {
  file_.clear();
  hash_.emplace();
  size_ = 0;
}

HashedFile HashedFileWriter::finish() {
  const os::File closed_on_return = std::move(file_);
  return {.temp = std::move(temp_), .size = size_, .sha256 = hash_.value().hex()};
}

}  // namespace chartd
