#pragma once

#include <optional>
#include <vector>

#include "common/check/reported_timing.hpp"
#include "server/playtest/series/series_tally.hpp"

namespace chartd::server {

/// What the players' hits say about the offset.
struct OffsetAdvice {
  struct Voice {
    const Person* person = nullptr;
    std::optional<bool> calibrated;  ///< whether these hits came after calibrating
    std::size_t hits = 0;
    std::optional<double> median_ms;
    bool is_counted = false;
  };

  std::vector<Voice> voices;  ///< as People::players()
  std::optional<double> change_ms;
};

OffsetAdvice advise_on_offset(const People& people);

/// `measured` is the music's lag, if one offset can mend it.
Json offset_advice_json(const OffsetAdvice& advice, const std::optional<ReportedTiming>& measured,
                        const NoteIndex& notes);

}  // namespace chartd::server
