#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

// Every failure here is a std::system_error that names the path.

namespace chartd {

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int fd = -1) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor();

  int get() const { return fd_; }
  int release() { return std::exchange(fd_, -1); }

 private:
  int fd_;
};

/// A file open for reading. It keeps its bytes even if its name is removed or replaced.
struct OpenFile {
  Descriptor descriptor;
  std::uint64_t size = 0;

  /// Returns fewer bytes than asked only at the end.
  std::string read(std::uint64_t offset, std::size_t count) const;
};

/// Empty if there is no such file.
std::optional<OpenFile> open_if_present(const std::filesystem::path& path);
OpenFile open_file(const std::filesystem::path& path);
std::string read_file(const std::filesystem::path& path);

/// A file under a random name, which is removed unless it is given its final name.
class TempFile {
 public:
  /// `mode` is masked by the umask, as for any new file.
  explicit TempFile(const std::filesystem::path& folder, unsigned mode = 0666);
  TempFile(TempFile&& other) noexcept;
  ~TempFile();

  const std::filesystem::path& path() const { return path_; }
  std::uint64_t size() const { return size_; }

  void append(std::string_view bytes);
  void clear();
  /// Lets the disk start on the bytes, so that a later keep_durably_as() has less to wait for.
  void start_flush() const;

  /// Replaces `target` in one step. It must be on the same file system.
  void keep_as(const std::filesystem::path& target);
  /// As above, and returns only when both the bytes and the name are on the disk.
  void keep_durably_as(const std::filesystem::path& target);

 private:
  std::filesystem::path path_;
  Descriptor descriptor_;
  std::uint64_t size_ = 0;
};

/// Returns only when the removal is on the disk. A file that is absent is no failure.
void remove_durably(const std::filesystem::path& path);

/// Removes the TempFiles that a killed process has left in the folder, and nothing else.
void remove_temp_files(const std::filesystem::path& folder);

/// The folder that holds `path`: "." for a bare name.
std::filesystem::path folder_of(const std::filesystem::path& path);

/// Replaces the file in one step, so that a failure leaves the old one whole.
void replace_file(const std::filesystem::path& path, std::string_view bytes, unsigned mode = 0666);

/// `bytes` random bytes from the system's secure source, in hex.
std::string random_hex(std::size_t bytes);

}  // namespace chartd
