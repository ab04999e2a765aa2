#include "common/system/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <openssl/rand.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>
#include <vector>

namespace chartd {
namespace {

namespace fs = std::filesystem;

constexpr const char* kTempPrefix = ".chartd-part-";

[[noreturn]] void fail(std::string_view verb, const fs::path& path, int error = errno) {
  throw std::system_error(error, std::generic_category(),
                          fmt::format("cannot {} {}", verb, path.string()));
}

void sync_folder(const fs::path& path) {
  const Descriptor folder(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  // Folders that Windows shares with WSL or Docker cannot be synced, and say EINVAL.
  if (folder.get() < 0 || (::fsync(folder.get()) != 0 && errno != EINVAL)) fail("sync", path);
}

}  // namespace

Descriptor::~Descriptor() {
  if (fd_ >= 0) ::close(fd_);
}

std::string OpenFile::read(std::uint64_t offset, std::size_t count) const {
  std::string bytes(count, '\0');
  std::size_t filled = 0;
  while (filled < count) {
    const ssize_t got = ::pread(descriptor.get(), bytes.data() + filled, count - filled,
                                static_cast<off_t>(offset + filled));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) fail("read", "an open file");
    if (got > 0) filled += got;
  }
  bytes.resize(filled);
  return bytes;
}

std::optional<OpenFile> open_if_present(const fs::path& path) {
  Descriptor descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (descriptor.get() < 0 && errno == ENOENT) return std::nullopt;
  struct stat status {};
  if (descriptor.get() < 0 || ::fstat(descriptor.get(), &status) != 0) fail("open", path);
  if (S_ISDIR(status.st_mode)) fail("read", path, EISDIR);
  return OpenFile{std::move(descriptor), static_cast<std::uint64_t>(status.st_size)};
}

OpenFile open_file(const fs::path& path) {
  auto file = open_if_present(path);
  if (!file) fail("open", path, ENOENT);
  return std::move(*file);
}

// Reads to the end and not by size, which files under /proc and pipes do not have.
std::string read_file(const fs::path& path) {
  const OpenFile file = open_file(path);
  std::string bytes(file.size + 4096, '\0');
  std::size_t filled = 0;
  while (const ssize_t got =
             ::read(file.descriptor.get(), bytes.data() + filled, bytes.size() - filled)) {
    if (got < 0 && errno != EINTR) fail("read", path);
    if (got > 0) filled += got;
    if (filled == bytes.size()) bytes.resize(2 * filled);
  }
  bytes.resize(filled);
  return bytes;
}

TempFile::TempFile(const fs::path& folder, unsigned mode)
    : path_(folder / (kTempPrefix + random_hex(8))),
      descriptor_(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, mode)) {
  if (descriptor_.get() < 0) fail("make a file in", folder);
}

TempFile::TempFile(TempFile&& other) noexcept
    : path_(std::exchange(other.path_, {})),
      descriptor_(std::move(other.descriptor_)),
      size_(other.size_) {}

TempFile::~TempFile() {
  if (!path_.empty()) ::unlink(path_.c_str());
}

void TempFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_.get(), bytes.data(), bytes.size());
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) fail("write to", path_.parent_path());
    bytes.remove_prefix(written);
    size_ += written;
  }
}

void TempFile::clear() {
  if (::ftruncate(descriptor_.get(), 0) != 0) fail("write to", path_.parent_path());
  size_ = 0;
}

void TempFile::start_flush() const {
#ifdef __linux__
  ::sync_file_range(descriptor_.get(), 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
}

void TempFile::keep_as(const fs::path& target) {
  if (::rename(path_.c_str(), target.c_str()) != 0) fail("write", target);
  path_.clear();
}

void TempFile::keep_durably_as(const fs::path& target) {
  if (::fsync(descriptor_.get()) != 0) fail("write", target);
  keep_as(target);
  sync_folder(folder_of(target));
}

void remove_durably(const fs::path& path) {
  fs::remove(path);
  sync_folder(folder_of(path));
}

void remove_temp_files(const fs::path& folder) {
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().filename().string().starts_with(kTempPrefix)) fs::remove(entry.path());
  }
}

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

void replace_file(const fs::path& path, std::string_view bytes, unsigned mode) {
  TempFile file(folder_of(path), mode);
  file.append(bytes);
  file.keep_durably_as(path);
}

std::string random_hex(std::size_t bytes) {
  std::vector<unsigned char> random(bytes);
  if (RAND_bytes(random.data(), static_cast<int>(bytes)) != 1) fail("get", "random bytes", EIO);
  return fmt::format("{:02x}", fmt::join(random, ""));
}

}  // namespace chartd
