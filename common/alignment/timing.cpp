#include "common/alignment/timing.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "common/alignment/drift.hpp"
#include "common/alignment/lag_curve.hpp"
#include "common/alignment/lag_path.hpp"

namespace chartd {
namespace {

constexpr std::size_t kFewestNotes = 16;
constexpr std::size_t kFewestPoints = 3;
/// A peak with this share of the highest one's height may be the true one.
constexpr double kGoodPeakShare = 0.8;
/// A section's own peak is looked for this far from where the whole song's lies.
constexpr int kSectionRadiusMs = 6;

/// Sorted and inside the song. Of notes that follow too closely to have attacks of their own, only
/// the first is kept.
std::vector<double> distinct_times(std::span<const double> times, double song_seconds) {
  constexpr double kLeastGapSeconds = 0.02;
  constexpr double kMostNotes = 20'000;
  const double gap = std::max(kLeastGapSeconds, song_seconds / kMostNotes);
  std::vector<double> sorted(times.begin(), times.end());
  std::ranges::sort(sorted);
  std::vector<double> kept;
  for (const double time : sorted) {
    if (time < 0 || time > song_seconds) continue;
    if (kept.empty() || time - kept.back() >= gap) kept.push_back(time);
  }
  return kept;
}

int section_count(std::span<const double> times) {
  constexpr double kSectionSeconds = 6;
  constexpr double kNotesInSection = 8;
  constexpr double kFewestSections = 4;
  constexpr double kMostSections = 64;
  const double count = std::min((times.back() - times.front()) / kSectionSeconds,
                                static_cast<double>(times.size()) / kNotesInSection);
  return static_cast<int>(std::clamp(count, kFewestSections, kMostSections));
}

struct PeakChoice {
  int lag_ms = 0;
  std::optional<int> rival_ms;
  double lead = 1;  ///< over the next best peak, from 0 for a tie to 1 for a safe lead
};

/// Peaks repeat with the beat at nearly the same height, so nearer ones get a head start.
std::optional<PeakChoice> choose_peak(const LagCurve& curve) {
  constexpr double kFarMs = 500;
  constexpr double kHandicapWhenFar = 0.1;
  constexpr double kSafeLead = 0.05;
  constexpr double kDoubtfulLead = 0.5;
  constexpr double kClearlyHigher = 1.02;
  // More than sixteenth notes at 360 BPM give: that is a hum, and no beat.
  constexpr std::size_t kMostPeaks = 96;
  std::vector<int> peaks = curve.peaks(kGoodPeakShare);
  if (peaks.empty() || peaks.size() > kMostPeaks) return std::nullopt;
  const auto merit = [&](int lag) {
    return curve.height(lag) * (1 - kHandicapWhenFar * std::min(1.0, std::abs(lag) / kFarMs));
  };
  std::ranges::stable_sort(peaks, std::ranges::greater(), merit);
  PeakChoice choice{.lag_ms = peaks.front()};
  if (peaks.size() == 1) return choice;
  choice.lead = std::min(1.0, (1 - merit(peaks[1]) / merit(peaks[0])) / kSafeLead);
  if (choice.lead < kDoubtfulLead) choice.rival_ms = peaks[1];
  const int highest = curve.highest_near(0, LagCurve::kReachMs);
  if (curve.height(highest) > kClearlyHigher * curve.height(choice.lag_ms)) {
    choice.rival_ms = highest;
    choice.lead = std::min(choice.lead, kDoubtfulLead / 2);
  }
  return choice;
}

/// Whether the lag really follows the path. A path also wanders where the notes have a rhythm of
/// their own. It then comes back, or stays on the song's grid of beats, or leaves attacks behind.
bool is_followed(std::span<const NoteSection> sections, const std::vector<int>& path) {
  constexpr int kAwayMs = 8;
  constexpr int kGridRadiusMs = 3;
  constexpr double kGridShare = 0.3;
  constexpr double kLeastClarity = 8;
  constexpr double kEmptyShare = 0.45;
  constexpr int kFewestSectionsAway = 2;
  if (std::abs(path.back() - path.front()) < kAwayMs) return false;
  // The steady lag is the one of the path's lags that suits the whole song best.
  LagCurve song;
  for (const NoteSection& section : sections) song.add(section.curve, 0);
  const int steady = std::ranges::max(path, {}, [&](int lag) { return song.height(lag); });
  LagCurve home;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    if (std::abs(path[i] - steady) < kAwayMs) home.add(sections[i].curve, 0);
  }
  LagCurve on_path;
  LagCurve on_steady;
  int away = 0;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    const double height_at_home = home.height(home.highest_near(path[i], kGridRadiusMs));
    if (height_at_home > kGridShare * home.height(steady)) continue;
    on_path.add(sections[i].curve, path[i]);
    on_steady.add(sections[i].curve, steady);
    ++away;
  }
  return away >= kFewestSectionsAway && on_path.clarity(0) >= kLeastClarity &&
         on_steady.height(0) < kEmptyShare * on_path.height(0);
}

/// One account of how the notes lie against the music.
struct Match {
  double slope = 0;
  std::vector<NoteSection> sections;
  std::vector<int> shifts;  ///< each section's lag less the first one's, beyond the slope
  bool is_steady = true;    ///< whether the shifts are all 0
  LagCurve curve;           ///< of all notes, over the lag at the start
  double height = 0;        ///< of its highest peak
};

Match match_notes(const OnsetGrid& grid, std::span<const double> times, double slope) {
  Match match{.slope = slope,
              .sections = cut_into_sections(grid, times, section_count(times), slope)};
  const std::vector<int> path = best_path(match.sections);
  match.is_steady = !is_followed(match.sections, path);
  for (std::size_t i = 0; i < path.size(); ++i) {
    match.shifts.push_back(match.is_steady ? 0 : path[i] - path.front());
    match.curve.add(match.sections[i].curve, match.shifts.back());
  }
  match.height = match.curve.height(match.curve.highest_near(0, LagCurve::kReachMs));
  return match;
}

/// The clarity of a match, with each note's part capped, so that a few that meet loud attacks by
/// chance do not make one.
double capped_clarity(const OnsetGrid& grid, const Match& match, int lag_ms) {
  constexpr float kCap = 3;
  const double first_time = match.sections.front().times.front();
  double sum = 0;
  for (std::size_t i = 0; i < match.sections.size(); ++i) {
    for (const double time : match.sections[i].times) {
      const double attack =
          time + match.slope * (time - first_time) + (lag_ms + match.shifts[i]) / 1000.0;
      sum += std::min(grid.around(attack)[OnsetGrid::kReachMs], kCap);
    }
  }
  return sum / std::sqrt(static_cast<double>(match.curve.notes()));
}

std::vector<LagPoint> clear_points(const Match& match, int lag_ms) {
  constexpr double kLeastClarity = 3;
  const double first_time = match.sections.front().times.front();
  std::vector<LagPoint> points;
  for (std::size_t i = 0; i < match.sections.size(); ++i) {
    const NoteSection& section = match.sections[i];
    const int peak = section.curve.highest_near(lag_ms + match.shifts[i], kSectionRadiusMs);
    if (section.curve.clarity(peak) < kLeastClarity) continue;
    const double tilt_ms = 1000 * match.slope * (section.centre - first_time);
    points.push_back({.music_time = section.centre,
                      .lag_ms = section.curve.refined(peak) + tilt_ms,
                      .clarity = section.curve.clarity(peak)});
  }
  return points;
}

double median_lag(std::vector<LagPoint> points) {
  const auto middle = points.begin() + std::ssize(points) / 2;
  std::ranges::nth_element(points, middle, {}, &LagPoint::lag_ms);
  return middle->lag_ms;
}

std::optional<Timing> timing_of(const OnsetGrid& grid, const Match& match) {
  // A match that may move has more ways to fit by chance.
  constexpr double kLeastSteadyClarity = 7;
  constexpr double kLeastMovingClarity = 9;
  constexpr double kFullClarity = 14;
  constexpr double kLeastHeight = 0.5;
  constexpr double kLeastClearShare = 0.6;
  const std::optional<PeakChoice> peak = choose_peak(match.curve);
  if (!peak) return std::nullopt;
  const bool is_level = match.is_steady && match.slope == 0;
  const double clarity = capped_clarity(grid, match, peak->lag_ms);
  Timing timing{.points = clear_points(match, peak->lag_ms)};
  const double clear_share =
      static_cast<double>(timing.points.size()) / static_cast<double>(match.sections.size());
  if (clarity < (is_level ? kLeastSteadyClarity : kLeastMovingClarity) ||
      match.curve.height(peak->lag_ms) < kLeastHeight || clear_share < kLeastClearShare ||
      timing.points.size() < kFewestPoints) {
    return std::nullopt;
  }
  timing.lag_ms = is_level ? match.curve.refined(peak->lag_ms) : median_lag(timing.points);
  if (peak->rival_ms) timing.other_lag_ms = timing.lag_ms + (*peak->rival_ms - peak->lag_ms);
  // A tie between two peaks is an even chance.
  timing.confidence = std::min(1.0, clarity / kFullClarity) * (1 + peak->lead) / 2;
  timing.drift = fit_drift(timing.points, match.sections.front().times.front(),
                           match.sections.back().times.back());
  return timing;
}

}  // namespace

std::optional<Timing> measure_timing(const Onsets& onsets, std::span<const double> note_times) {
  // A slope is one more freedom, so it must earn its place.
  constexpr double kGainOfSlope = 1.1;
  constexpr double kSteadyMs = 5;
  constexpr double kSafeHeight = 0.8;
  const OnsetGrid grid(onsets);
  const std::vector<double> times = distinct_times(note_times, grid.seconds());
  if (times.size() < kFewestNotes) return std::nullopt;

  const Match level = match_notes(grid, times, /*slope=*/0);
  std::optional<Timing> timing = timing_of(grid, level);
  const bool is_settled = timing && level.is_steady &&
                          std::abs(timing->drift.change_ms) < kSteadyMs &&
                          level.height > kSafeHeight;
  if (is_settled) return timing;

  const Match tilted = match_notes(grid, times, best_slope(grid, times));
  // A straight line is a simpler account than a path, so against one it need only draw level.
  const bool is_simpler = tilted.is_steady && !level.is_steady;
  const double height_to_beat =
      is_simpler ? level.height / kGainOfSlope : level.height * kGainOfSlope;
  return tilted.height > height_to_beat ? timing_of(grid, tilted) : timing;
}

}  // namespace chartd
