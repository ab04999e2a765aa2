#pragma once

#include <string>

#include "common/package/info_file.hpp"

namespace chartd {

/// An info.yml that Phira reads as `info`. Of Phira's other keys in `old`, it keeps each whose
/// meaning is clear, in the type that Phira needs. It keeps the unknown keys if `old` is valid
/// YAML.
std::string write_info_yml(const PackageInfo& info, const InfoFile& old);

/// An info.txt as RPE writes it, which keeps the unknown keys of `old`.
std::string write_info_txt(const PackageInfo& info, const InfoFile& old);

}  // namespace chartd
