#pragma once

#include <string_view>

#include "common/findings/findings.hpp"

// Chart formats that are not read here, but that a refusal can name.

namespace chartd {

/// Whether the first bytes are those of PBC, Phira's binary format.
bool starts_as_pbc(std::string_view bytes);

/// Whether the file has PBC's extension.
bool is_named_as_pbc(std::string_view file_name);

/// Whether JSON that is neither RPE's nor the game's is a project of the editor phichain.
bool is_phichain(std::string_view json);

Detail pbc_refusal(const std::string& file);
Detail phichain_refusal(const std::string& file);

}  // namespace chartd
