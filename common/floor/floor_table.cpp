#include "common/floor/floor_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "common/floor/cubic_fit.hpp"

namespace chartd {
namespace {

/// The times, ascending, at which some layer's floor changes its formula.
std::vector<double> formula_changes(const LineFloor& floor) {
  std::vector<double> times;
  for (const LayerFloor& layer : floor.layers()) {
    const auto& stretches = layer.stretches();
    for (std::size_t i = 1; i < stretches.size(); ++i) {
      times.push_back(stretches[i].start);
      const SpeedRamp* ramp = layer.ramp_of(stretches[i]);
      if (ramp == nullptr) continue;
      for (const double joint : ramp->joints()) {
        // A ramp is never last: a stretch that holds its end speed follows.
        const double time = stretches[i].start + joint;
        if (time < stretches[i + 1].start) times.push_back(time);
      }
    }
  }
  if (!std::ranges::is_sorted(times)) std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

/// The floor from `time` until the next change, where every layer's speed is straight there.
std::optional<PiecewiseCubic::Cubic> exact_cubic(const LineFloor& floor, double time) {
  PiecewiseCubic::Cubic cubic{};
  for (const LayerFloor& layer : floor.layers()) {
    const LayerFloor::Stretch& stretch = layer.stretch_at(time);
    if (layer.ramp_of(stretch) != nullptr) return std::nullopt;
    cubic[0] += stretch.floor + layer.gained(stretch, time);
    cubic[1] += layer.speed(stretch, time);
    cubic[2] += stretch.acceleration / 2;
  }
  return cubic;
}

NoteFloors note_floors(const Line& line, const LineFloor& floor) {
  NoteFloors notes;
  for (const Note& note : line.notes) {
    notes.time.push_back(note.time);
    notes.end_time.push_back(note.end_time);
    notes.floor.push_back(floor.at(note.time));
    notes.end_floor.push_back(note.end_time == note.time ? notes.floor.back()
                                                         : floor.at(note.end_time));
  }
  return notes;
}

CubicFit fit_of(const LineFloor& floor, const std::stop_token& stop) {
  return {.function = [&floor](double time) { return floor.at(time); },
          .max_error = kFloorMaxError,
          .stop = stop};
}

/// How many more pieces may be made.
struct Budget {
  std::size_t pieces = 0;
  std::size_t fitted = 0;  ///< of those, how many may be fitted, which is slow
};

std::optional<PiecewiseCubic> tabulate_within(const LineFloor& floor, Budget& budget,
                                              const std::stop_token& stop) {
  const std::vector<double> times = formula_changes(floor);
  const double first = times.empty() ? 0 : std::min(0.0, times.front());
  // The first piece is constant, and starts before anything moves.
  const double still_start = std::min(first - 1, std::nextafter(first, -HUGE_VAL));
  PiecewiseCubic table;
  table.append(still_start, {floor.at(still_start), 0, 0, 0});
  const CubicFit fit = fit_of(floor, stop);
  for (std::size_t i = 0; i < times.size(); ++i) {
    const std::size_t before = table.size();
    if (before >= budget.pieces || stop.stop_requested()) return std::nullopt;
    if (const auto cubic = exact_cubic(floor, times[i])) {
      table.append(times[i], *cubic);
      continue;
    }
    const std::size_t max_size = before + std::min(budget.pieces - before, budget.fitted);
    if (!fit.append_to(table, times[i], times[i + 1], max_size)) return std::nullopt;
    budget.fitted -= table.size() - before;
  }
  if (table.size() > budget.pieces) return std::nullopt;
  budget.pieces -= table.size();
  return table;
}

std::optional<FloorTable> build_within(const Chart& chart, SpeedModelChoice choice, Budget budget,
                                       const std::stop_token& stop) {
  FloorTable table{.model = resolve_model(choice, chart)};
  for (const Line& line : chart.lines) {
    const SpeedModel model = resolve_model(choice, chart, line);
    const LineFloor floor(line, model);
    auto pieces = tabulate_within(floor, budget, stop);
    if (!pieces) return std::nullopt;
    table.lines.push_back(
        {.model = model, .floor = std::move(*pieces), .notes = note_floors(line, floor)});
  }
  return table;
}

/// Calls `visit(floor, from, to)` for each stretch that takes fitted pieces, and returns how many
/// pieces the others take.
template <typename Visit>
std::size_t for_each_curve(const Chart& chart, SpeedModelChoice choice, const std::stop_token& stop,
                           const Visit& visit) {
  std::size_t exact = 0;
  for (const Line& line : chart.lines) {
    const LineFloor floor(line, resolve_model(choice, chart, line));
    const std::vector<double> times = formula_changes(floor);
    exact += times.size() + 1;
    for (std::size_t i = 0; i + 1 < times.size() && !stop.stop_requested(); ++i) {
      if (exact_cubic(floor, times[i])) continue;
      --exact;
      visit(floor, times[i], times[i + 1]);
    }
  }
  return exact;
}

/// Estimates a stretch's pieces as its length, divided by the width of the piece at a random time.
/// One tiny piece at a vertical tangent would spoil that, so it takes the median of several sums.
double estimate_pieces(const Chart& chart, SpeedModelChoice choice, const std::stop_token& stop) {
  constexpr double kSamples = 2500;
  constexpr std::size_t kSums = 5;
  double curves = 0;
  const std::size_t exact =
      for_each_curve(chart, choice, stop, [&](const LineFloor&, double, double) { ++curves; });
  std::minstd_rand random;
  const auto chance = [&] { return static_cast<double>(random()) / std::minstd_rand::modulus; };
  const double samples_each = kSamples / std::max(1.0, curves);
  std::array<double, kSums> sums{};
  std::size_t taken = 0;
  for_each_curve(chart, choice, stop, [&](const LineFloor& floor, double from, double to) {
    for (auto count = static_cast<std::size_t>(samples_each + chance()); count > 0; --count) {
      const double width = fit_of(floor, stop).width_at(from, to, std::lerp(from, to, chance()));
      sums[taken++ % sums.size()] += (to - from) / width;
    }
  });
  std::ranges::sort(sums);
  return static_cast<double>(exact) + sums[sums.size() / 2] * sums.size() / samples_each;
}

}  // namespace

std::optional<PiecewiseCubic> tabulate(const LineFloor& floor, std::size_t max_pieces,
                                       const std::stop_token& stop) {
  Budget budget{.pieces = max_pieces, .fitted = max_pieces};
  return tabulate_within(floor, budget, stop);
}

std::optional<FloorTable> build_floor_table(const Chart& chart, SpeedModelChoice choice,
                                            std::size_t max_pieces, const std::stop_token& stop) {
  // Fitting 20 million pieces only to refuse them would take long. So a table that needs more
  // pieces than an ordinary chart is estimated before it is built.
  constexpr std::size_t kOrdinaryPieces = 30'000;
  auto table = build_within(chart, choice, {.pieces = max_pieces, .fitted = kOrdinaryPieces}, stop);
  if (table || max_pieces <= kOrdinaryPieces || stop.stop_requested() ||
      estimate_pieces(chart, choice, stop) > static_cast<double>(max_pieces)) {
    return table;
  }
  return build_within(chart, choice, {.pieces = max_pieces, .fitted = max_pieces}, stop);
}

}  // namespace chartd
