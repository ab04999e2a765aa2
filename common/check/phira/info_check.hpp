#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "common/check/phira/info_keys.hpp"
#include "common/package/info_file.hpp"

// Holds an info file against info_keys.hpp, and against Phira's syntax.

namespace chartd {

/// Null if Phira does not know the key.
const InfoYmlKey* find_info_yml_key(std::string_view name);

bool phira_takes(const InfoYmlKey& key, const YamlEntry& entry);

/// Whether Phira reads the text, as it stands, as a number.
bool is_bare_number(std::string_view text);

/// Why Phira would refuse the file, if it were the one that it reads.
std::vector<InfoFault> phira_refusals(const InfoFile& file);

/// The entry of info.yml that makes Phira crash as it cuts out the preview, if any: `previewStart`
/// if that is past the music, else `previewEnd` if that comes before it.
const YamlEntry* impossible_preview(const InfoFile& yml, std::optional<double> music_seconds);

}  // namespace chartd
