#pragma once

#include "common/alignment/onsets.hpp"
#include "common/check/inspection.hpp"

namespace chartd {

/// Holds the chart's real notes against the music, and sets the inspection's `timing`.
void check_timing(Inspection& inspection, const Onsets& onsets, const Thresholds& thresholds);

/// Whether the lag moves so far that no one offset fits the song.
bool is_drifting(const Timing& timing, const Thresholds& thresholds);

}  // namespace chartd
