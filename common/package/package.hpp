#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "common/findings/limits.hpp"
#include "common/findings/refusal.hpp"
#include "common/package/archive.hpp"

namespace chartd {

/// Phira takes a package with this file for a batch of exported charts.
inline constexpr std::string_view kBatchExportName = "export.json";
/// Gives the lines of a PEC or official chart their textures, in some players.
inline constexpr std::string_view kLineCsvName = "line.csv";

/// How a package's files were packed.
struct PackageLayout {
  std::string top_folder;  ///< ends in a slash; empty if the files are in the root
  std::string gbk_name;    ///< the first name that is not in UTF-8, if any
};

/// A zip or a folder, as if it had been packed cleanly: names are UTF-8 with forward slashes, and
/// have no top folder; the litter of macOS and Windows is left out. The names are decided when it
/// is opened, and never change. For one thread at a time.
///
/// Whatever is wrong with the package throws a Refusal, a path that cannot be opened a
/// std::system_error, and a stop Stopped.
class Package {
 public:
  struct File {
    std::string name;
    /// The bytes of a few names are valid as UTF-8 and as GBK, and the zip does not say which it
    /// means. This is then the other reading, under which the file is found too. Else it is empty.
    std::string other_name;
    std::uint64_t size = 0;
    std::size_t entry = 0;  ///< its index in the archive

    /// `name` or `other_name`: the one by which find() resolved `reference` to this file.
    const std::string& name_matching(std::string_view reference) const;
  };

  Package(const std::filesystem::path& path, const Limits& limits, std::stop_token stop = {});
  Package(Content zip, const Limits& limits, std::stop_token stop = {});

  /// A folder of which only some files will be packed. Until keep_only(), its files count towards
  /// no limit, and none is refused unless it is opened.
  static Package unsorted(const std::filesystem::path& folder, const Limits& limits,
                          std::stop_token stop);
  /// Drops the files whose place in `is_kept` is false, and checks the rest. Returns whether that
  /// has changed their names, as it does if they share a top folder.
  bool keep_only(const std::vector<bool>& is_kept);

  /// For the next user of a package that is kept open.
  void set_stop(std::stop_token stop) { stop_ = std::move(stop); }

  /// Sorted by name.
  const std::vector<File>& files() const { return files_; }
  /// The position in files() of one of them.
  std::size_t index_of(const File& file) const { return &file - files_.data(); }
  const PackageLayout& layout() const { return layout_; }
  const Archive& archive() const { return *archive_; }
  /// For a folder, the file's path within it.
  const std::string& name_on_disk(const File& file) const {
    return archive_->entries()[file.entry].raw_name;
  }

  /// Resolves a name as a chart gives it: in any letter case, with backslashes, padded with NULs.
  /// Null if there is no such file, or several and none is spelled exactly so.
  const File* find(std::string_view name) const;

  /// The source must not outlive the package. It gives exactly `file.size` bytes, or throws.
  ByteSource open(const File& file) const;

  /// As much as media_kind() looks at. Empty if the file cannot be read.
  std::string head_of(const File& file) const;

  /// Passes the file to `sink`, in pieces.
  void stream(const File& file, const std::function<void(std::string_view)>& sink) const;

  /// All of the file. The caller has checked its size.
  std::string read(const File& file) const;

 private:
  Package(std::unique_ptr<Archive> archive, const Limits& limits, std::stop_token stop,
          bool checks_entries);

  void check_entry(const Archive::Entry& entry, const std::string& name);
  void list_files(bool checks_entries);
  void strip_top_folder();
  void index_names();

  Limits limits_;
  std::stop_token stop_;
  std::unique_ptr<Archive> archive_;
  std::uint64_t checked_bytes_ = 0;
  std::vector<File> files_;
  PackageLayout layout_;
  std::unordered_map<std::string, std::size_t> by_exact_name_;
  std::unordered_multimap<std::string, std::size_t> by_loose_name_;
};

}  // namespace chartd
