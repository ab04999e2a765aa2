#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace chartd {

/// Fills the start of a buffer with a file's next bytes, and says how many: 0 at the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;

/// Throws os::FileError if the file cannot be opened or read.
ByteSource file_source(const std::filesystem::path& path);

/// The bytes must outlive the source.
ByteSource memory_source(std::string_view bytes);

/// Reads to the end, or until it has `max_bytes`. It allocates once if there are `expected_bytes`,
/// and leaves the spare capacity that the JSON parser needs.
std::string read_up_to(const ByteSource& source, std::size_t max_bytes,
                       std::size_t expected_bytes = 0);

/// Walks forwards through a file of any size, holding little of it.
class ByteStream {
 public:
  explicit ByteStream(ByteSource source) : source_(std::move(source)) {}

  /// The next `count` bytes, or fewer at the end. They are valid until the next call.
  std::string_view peek(std::size_t count);

  /// Returns how many bytes were there to skip.
  std::uint64_t skip(std::uint64_t count);

  /// Skips to the next such byte; false if there is none.
  bool skip_to(char byte);

  /// Passes what is left of the file to `sink`, in pieces.
  void drain(const std::function<void(std::string_view)>& sink);

 private:
  std::string_view buffered();

  ByteSource source_;
  std::string buffer_;
  std::size_t position_ = 0;
  bool has_ended_ = false;
};

/// The unsigned number in `size` bytes at `offset`. Bytes past the end are left out.
std::uint64_t big_endian(std::string_view bytes, std::size_t offset, std::size_t size);
std::uint64_t little_endian(std::string_view bytes, std::size_t offset, std::size_t size);

/// Whether `magic` stands at `offset`.
bool has_at(std::string_view bytes, std::size_t offset, std::string_view magic);

}  // namespace chartd
