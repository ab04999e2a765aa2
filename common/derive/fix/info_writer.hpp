#pragma once

#include <string>

#include "common/package/info_file.hpp"

namespace chartd {

/// An info.yml that Phira reads as `info`. It keeps the other keys of `old_yml`, which is UTF-8,
/// if that is valid YAML.
std::string write_info_yml(const PackageInfo& info, const std::string& old_yml);

/// An info.txt as RPE writes it, which keeps the unknown keys of `old`.
std::string write_info_txt(const PackageInfo& info, const InfoFile& old);

}  // namespace chartd
