#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/byte_stream.hpp"
#include "common/os/file.hpp"

namespace chartd {

/// Bytes that never change: an open file, a text in memory, or such a text with files spliced into
/// it. Copies share them, and any thread may read them. Failures throw os::FileError.
class Content {
 public:
  /// A whole file within the content. It is opened only while it is read.
  struct Splice {
    std::uint64_t start = 0;
    std::uint64_t size = 0;
    std::filesystem::path path;
  };

  /// A stretch of the content that lies in one place: all of `file`, or else `bytes`.
  struct Run {
    std::uint64_t start = 0;
    std::uint64_t size = 0;
    std::shared_ptr<const os::File> file;
    std::string_view bytes;  ///< valid for as long as the content
  };

  Content(os::File file);
  explicit Content(std::shared_ptr<const std::string> bytes);
  /// `between` fills the gaps before, between and after the splices, which are in order. `lease`
  /// lives as long as the content, and is to keep the files from being removed.
  Content(std::shared_ptr<const std::string> between, std::vector<Splice> splices,
          std::shared_ptr<const void> lease);

  std::uint64_t size() const;

  /// The run that holds `offset`, which is under size().
  Run run_at(std::uint64_t offset) const;

  /// Returns fewer bytes than asked only at the end.
  std::string read_at(std::uint64_t offset, std::size_t count) const;
  std::string read_all() const { return read_at(0, size()); }
  ByteSource source(std::uint64_t offset = 0) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

/// For many small reads, since it keeps the last run open. For one thread at a time.
class ContentReader {
 public:
  explicit ContentReader(Content content) : content_(std::move(content)) {}

  /// Fills the start of `buffer`, and says how many bytes it has: 0 at the end.
  std::size_t read_some_at(std::uint64_t offset, std::span<char> buffer);

 private:
  Content content_;
  Content::Run run_;
};

}  // namespace chartd
