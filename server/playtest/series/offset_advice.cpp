#include "server/playtest/series/offset_advice.hpp"

#include <cmath>
#include <set>

#include "common/chart/written_offset.hpp"

namespace chartd::server {
namespace {

/// Once a player has enough hits after calibrating, the others are left out.
OffsetAdvice::Voice voice_of(const Person& person) {
  const RunningMedian& calibrated = person.calibrated_errors.whole_song;
  const RunningMedian& other = person.other_errors.whole_song;
  const bool is_calibrated =
      calibrated.count() >= kFewestHitsForAdvice || calibrated.count() > other.count();
  const RunningMedian& errors = is_calibrated ? calibrated : other;
  OffsetAdvice::Voice voice{.person = &person,
                            .calibrated = person.calibrated,
                            .hits = errors.count(),
                            .is_counted = errors.count() >= kFewestHitsForAdvice};
  if (errors.count() == 0) return voice;
  voice.median_ms = errors.median();
  if (is_calibrated || person.calibrated.has_value()) voice.calibrated = is_calibrated;
  return voice;
}

const char* offset_field(ChartFormat format) {
  if (format == ChartFormat::rpe) return "META.offset";
  return format == ChartFormat::pec ? "line 1" : "offset";
}

/// To the microsecond, since the conversion to seconds left noise in the last digits.
double tidy_ms(double seconds) { return std::round(seconds * 1e6) / 1e3; }

double number_to_write(const NoteIndex& notes, double change_ms) {
  return written_offset(notes.format, tidy_ms(notes.own_offset_seconds + change_ms / 1000));
}

Json offset_change_json(double change_ms, const NoteIndex& notes) {
  Json json = suggested_offset_json(change_ms, notes);
  json["write"] = number_to_write(notes, change_ms);
  return json;
}

}  // namespace

OffsetAdvice advise_on_offset(const People& people) {
  OffsetAdvice advice;
  std::set<std::string> names_with_a_device;
  for (const Person* person : people.players()) {
    advice.voices.push_back(voice_of(*person));
    if (person->device && advice.voices.back().is_counted) names_with_a_device.insert(person->name);
  }
  std::vector<double> medians_ms;
  for (OffsetAdvice::Voice& voice : advice.voices) {
    // Those are likely the same person's records from an app that sent no device.
    if (!voice.person->device && names_with_a_device.contains(voice.person->name)) {
      voice.is_counted = false;
    }
    if (voice.is_counted) medians_ms.push_back(*voice.median_ms);
  }
  advice.change_ms = offset_change_ms(medians_ms);
  return advice;
}

Json offset_advice_json(const OffsetAdvice& advice, const std::optional<ReportedTiming>& measured,
                        const NoteIndex& notes) {
  Json players = Json::array();
  for (const OffsetAdvice::Voice& voice : advice.voices) {
    players.push_back({{"player", voice.person->name},
                       {"device", or_null(voice.person->device)},
                       {"calibrated", or_null(voice.calibrated)},
                       {"hits", voice.hits},
                       {"median_ms", or_null(voice.median_ms)},
                       {"counted", voice.is_counted}});
  }
  Json music;
  if (measured) {
    music = offset_change_json(std::round(measured->lag_ms), notes);
    music["in_doubt"] = measured->other_lag_ms.has_value();
  }
  return {{"offset_ms", tidy_ms(notes.offset_seconds)},
          {"file", notes.chart_file},
          {"field", offset_field(notes.format)},
          {"value", number_to_write(notes, 0)},
          {"people", advice.change_ms ? offset_change_json(*advice.change_ms, notes) : Json()},
          {"music", std::move(music)},
          {"players", std::move(players)}};
}

}  // namespace chartd::server
