#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/check/inspection.hpp"
#include "common/package/package_reader.hpp"

namespace chartd {

/// How the package is packed. `zip_bytes` is empty for a folder, which is not packed yet.
void check_packing(const Package& package, std::optional<std::uint64_t> zip_bytes,
                   const Thresholds& thresholds, Findings& findings);
/// The part of that which needs only the size.
void check_package_size(std::uint64_t zip_bytes, const Thresholds& thresholds, Findings& findings);

/// The info files, by themselves and against the chart's META.
void check_info(const std::vector<NamedInfoFile>& files, Inspection& inspection);

/// For an info file or extra.json, which Phira finds only under that name.
void check_name_is_lower_case(const std::string& name, Findings& findings);

/// The music, the picture and all that the chart and extra.json name. Marks the files in use, and
/// lists each under the name that refers to it. `inspection.files` is in the order of
/// `package.files()`.
void check_assets(const Package& package, const PackageContents& contents,
                  const CheckSettings& settings, Inspection& inspection);

/// Call it after check_assets(), which decides how the files are listed.
void check_name_encoding(const Package& package, Inspection& inspection);

}  // namespace chartd
