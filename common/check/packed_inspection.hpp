#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "common/check/inspection.hpp"
#include "common/package/package.hpp"

namespace chartd {

/// What reading a file has shown. With no hash, only its start was read, to tell its kind.
struct FileScan {
  std::string sha256;
  Media media;
};

/// Gives the place where a file's scan is kept from one inspection to the next, by its name on the
/// disk. It is empty until the inspection fills it.
using ScanCache = std::function<std::optional<FileScan>&(const std::string& name_on_disk)>;

/// A folder, as the package that it would give.
struct PackedInspection {
  /// It lists only the needed files. Its id is the hash of their names and hashes.
  Inspection inspection;
  /// Has those files alone. Null if the check ended before it knew which they are.
  std::shared_ptr<Package> package;
  std::vector<std::string> left_out;
  double seconds = 0;  ///< that the inspection took
};

/// inspect() of a folder, in which files that would not be packed are not read, draw no finding,
/// and count towards no limit.
PackedInspection inspect_as_packed(const InspectRequest& folder, const ScanCache& cache = {});

/// Makes it the inspection of the zip that its files were packed into, without reading that.
void take_as_zip(Inspection& inspection, std::string sha256, std::uint64_t size,
                 const CheckSettings& settings);

}  // namespace chartd
