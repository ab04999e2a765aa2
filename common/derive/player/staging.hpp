#pragma once

#include <span>
#include <string>

#include "common/check/inspection.hpp"
#include "common/derive/player/player_table.hpp"
#include "common/package/package.hpp"

namespace chartd {

/// What `package`, which `loaded` was read from, adds to its chart. The result refers to `package`.
/// Throws a Refusal if that is damaged.
///
/// `listed_names` are the names under which the player can fetch the package's files. A file that
/// has two possible names gets the one that is listed, and failing that the one that the chart
/// uses.
Staging staging_of(const Package& package, const Inspection& loaded, const Limits& limits,
                   std::span<const std::string> listed_names = {});

}  // namespace chartd
