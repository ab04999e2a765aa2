#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/check/packed_inspection.hpp"
#include "common/package/zip_layout.hpp"
#include "server/library/spliced_zip.hpp"

namespace chartd::server {

/// Makes the zips of one watched folder. It reads only the files that have changed since the last
/// one, and the same files give the same bytes. For one thread at a time.
class ZipSplicer {
 public:
  /// `temp_folder` must be on the parts' file system.
  ZipSplicer(PartStore& parts, std::filesystem::path temp_folder)
      : parts_(parts), temp_folder_(std::move(temp_folder)) {}

  /// What the zip would have at the least, known without reading a file.
  static std::uint64_t least_size(const Inspection& folder);

  /// Throws a UserError if a file has changed since it was inspected, or Stopped.
  SplicedZip splice(const PackedInspection& folder);

 private:
  struct PackedFile {
    ZipData data;
    std::optional<Part> part;
    std::string bytes;  ///< the data itself, if it is too small for a part
  };
  /// The hash of the zip up to the end of one entry.
  struct Prefix {
    std::string entry;  ///< its header, and its file's hash
    Sha256 hash;
  };

  PackedFile pack(const Package& package, const PackageFile& file, PartStore::Lease& lease,
                  std::vector<HashedFile>& new_parts) const;
  void hash_entry(std::size_t index, const std::string& header, const PackageFile& file);

  PartStore& parts_;
  std::filesystem::path temp_folder_;
  std::map<std::string, PackedFile> packed_;  ///< the last zip's files, by their hashes
  std::vector<Prefix> prefixes_;
};

/// Cuts the parts out of a finished zip. The result has exactly its bytes. Empty if the skeleton,
/// which is read whole for each download, would be large: some zips' headers give no sizes.
std::optional<SplicedZip> split_zip(const HashedFile& zip, PartStore& parts);

}  // namespace chartd::server
