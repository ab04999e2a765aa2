#pragma once

#include <optional>
#include <string_view>

#include "common/os/machine.hpp"
#include "server/sources/source.hpp"

namespace chartd::server {

/// Makes a source of what a person has pasted: it drops spaces and quotes around it, takes RPE's
/// folder or program for its Resources, and adds a missing "http://". A folder must exist, and an
/// address must not be chartd's own, at `own_port`.
Outcome<Source> checked_source(const Source& pasted, int own_port, os::System system);

/// Whether two spellings mean one source.
bool is_same_source(const Source& one, const Source& other);

/// What to say of a Windows path, such as D:\RPE, under WSL. Empty in any other case.
std::optional<Text> wsl_path_hint(std::string_view path, os::System system);

}  // namespace chartd::server
