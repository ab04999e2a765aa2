#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "common/base/byte_stream.hpp"
#include "common/base/content.hpp"
#include "common/findings/limits.hpp"

namespace chartd {

/// In a folder that is packed or watched, with those that are left out of its package.
inline constexpr std::int64_t kMostFilesInChartFolder = 200'000;

/// The entries of a zip or a folder, unchecked and with their names undecoded. Package builds on
/// it. Failures throw a Refusal.
class Archive {
 public:
  struct Entry {
    enum class Type { file, folder, link, device };

    std::string raw_name;
    std::uint64_t declared_size = 0;
    Type type = Type::file;
    bool is_marked_utf8 = false;
    std::string odd_compression;  ///< the method's name, unless it is stored or deflated
  };

  virtual ~Archive() = default;

  const std::vector<Entry>& entries() const { return entries_; }

  /// `name` is for messages. The source must not outlive the archive.
  virtual ByteSource open(std::size_t entry, const std::string& name) const = 0;

 protected:
  std::vector<Entry> entries_;
};

std::unique_ptr<Archive> open_zip(Content zip, const Limits& limits);
std::unique_ptr<Archive> open_folder(const std::filesystem::path& path, const Limits& limits);

}  // namespace chartd
