#pragma once

#include <cstdint>

#include "tests/harness/process.hpp"

namespace chartd::test {

struct CrashOutcome {
  int acknowledged = 0;  ///< packages, each with one playtest mark if that was acknowledged too
  int leftovers = 0;     ///< unfinished files that the kills left for the next start to clear
  Words faults;
};

/// Kills chartd at random moments while three clients upload. After each restart it looks for
/// anything acknowledged that is lost, and anything partial that is kept.
CrashOutcome kill_during_uploads(int kills, std::uint64_t seed);

}  // namespace chartd::test
