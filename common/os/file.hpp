#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "common/os/file_error.hpp"

namespace chartd::os {

/// Who may read a new file.
enum class Readers { anyone, owner };

/// An open file. It never keeps another program from writing, replacing or removing the file, and
/// it keeps its bytes if the name is removed or replaced. Failures throw FileError.
class File {
 public:
  /// A descriptor or a HANDLE.
  using Handle = std::intptr_t;

  /// For reading. A folder is a failure.
  static File open(const std::filesystem::path& path);
  /// The same, but empty if there is no such file.
  static std::optional<File> open_if_present(const std::filesystem::path& path);
  /// For writing. A file that exists already is a failure.
  static File create(const std::filesystem::path& path, Readers readers = Readers::anyone);

  File(File&& other) noexcept
      : handle_(std::exchange(other.handle_, kClosed)), path_(std::move(other.path_)) {}
  File& operator=(File&& other) noexcept {
    std::swap(handle_, other.handle_);
    std::swap(path_, other.path_);
    return *this;
  }
  ~File();

  std::uint64_t size() const;

  /// Fills the start of `buffer` with the next bytes, and says how many: 0 at the end. It also
  /// reads pipes. Use either this or the reads at an offset on one File, not both.
  std::size_t read_some(std::span<char> buffer);
  /// The same from `offset`. Several threads may call it at once.
  std::size_t read_some_at(std::uint64_t offset, std::span<char> buffer) const;
  /// Returns fewer bytes than asked only at the end.
  std::string read_at(std::uint64_t offset, std::size_t count) const;

  /// Writes after the bytes that were appended so far.
  void append(std::string_view bytes);
  /// Overwrites or extends the file. Use either this or append() on one File, not both.
  void write_at(std::uint64_t offset, std::string_view bytes);
  /// Empties the file.
  void clear();
  /// Lets the disk start on the bytes, so that a later sync_file() has less to wait for.
  void start_sync() const;

  /// For the platform folders.
  Handle native_handle() const { return handle_; }

 private:
  static constexpr Handle kClosed = -1;

  File(Handle handle, std::filesystem::path path) : handle_(handle), path_(std::move(path)) {}

  Handle handle_;
  std::filesystem::path path_;  ///< for messages
};

/// All of a file's bytes.
std::string read_file(const std::filesystem::path& path);

}  // namespace chartd::os
