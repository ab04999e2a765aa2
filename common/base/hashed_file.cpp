#include "common/base/hashed_file.hpp"

#include <utility>

#include "common/base/byte_stream.hpp"

namespace chartd {

HashedFile hash_temp_file(os::TempPath temp) {
  Sha256 hash;
  std::uint64_t size = 0;
  ByteStream(file_source(temp.path())).drain([&](std::string_view bytes) {
    hash.update(bytes);
    size += bytes.size();
  });
  return {.temp = std::move(temp), .size = size, .sha256 = hash.hex()};
}

HashedFileWriter::HashedFileWriter(const std::filesystem::path& folder)
    : temp_(folder), file_(os::File::create(temp_.path(), os::Readers::owner)) {}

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
