#pragma once

#include <cstdint>

#include "tests/harness/process.hpp"

namespace chartd::test {

struct CrashOutcome {
  int acknowledged = 0;  ///< uploads, each with one playtest mark if that was acknowledged too
  int leftovers = 0;     ///< unfinished files or migrations that the next start had to deal with
  Words faults;
};

/// Kills chartd at random moments while clients upload, a watched folder is saved, and old
/// revisions are pruned. After each restart it looks for anything acknowledged that is lost,
/// anything partial that is kept, and any file that nothing owns.
CrashOutcome kill_during_writes(int kills, std::uint64_t seed);

/// Kills chartd while it opens a data folder of format 1. The next start must serve the same as
/// after a migration that nothing disturbed.
CrashOutcome kill_during_migration(int kills, std::uint64_t seed);

}  // namespace chartd::test
