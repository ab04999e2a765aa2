#pragma once

#include "common/check/inspection.hpp"
#include "common/derive/player/player_table.hpp"
#include "common/package/package.hpp"

namespace chartd {

/// What `package`, which `loaded` was read from, adds to its chart. The result refers to `package`.
/// Throws a Refusal if that is damaged.
Staging staging_of(Package& package, const Inspection& loaded, const Limits& limits);

}  // namespace chartd
