#include "common/floor/floor_table.hpp"

#include <algorithm>
#include <cmath>
#include <random>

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

std::optional<FloorTable> build_within(const Chart& chart, SpeedModelChoice choice,
                                       std::size_t max_pieces, const std::stop_token& stop) {
  FloorTable table{.model = resolve_model(choice, chart)};
  for (const Line& line : chart.lines) {
    const SpeedModel model = resolve_model(choice, chart, line);
    const LineFloor floor(line, model);
    auto pieces = tabulate(floor, max_pieces, stop);
    if (!pieces) return std::nullopt;
    max_pieces -= pieces->size();
    table.lines.push_back({model, std::move(*pieces), note_floors(line, floor)});
  }
  return table;
}

/// Calls `visit(floor, from, to)` for each stretch that takes fitted pieces.
template <typename Visit>
void for_each_curve(const Chart& chart, SpeedModelChoice choice, const std::stop_token& stop,
                    const Visit& visit) {
  for (const Line& line : chart.lines) {
    const LineFloor floor(line, resolve_model(choice, chart, line));
    const std::vector<double> times = formula_changes(floor);
    for (std::size_t i = 0; i + 1 < times.size() && !stop.stop_requested(); ++i) {
      if (!exact_cubic(floor, times[i])) visit(floor, times[i], times[i + 1]);
    }
  }
}

/// A stretch has about as many pieces as its length over the width of one at a random time. The
/// median of several such sums is not misled by one tiny piece at a vertical tangent.
double estimate_fitted_pieces(const Chart& chart, SpeedModelChoice choice,
                              const std::stop_token& stop) {
  constexpr double kSamples = 2500;
  double curves = 0;
  for_each_curve(chart, choice, stop, [&](const LineFloor&, double, double) { ++curves; });
  std::minstd_rand random;
  const auto chance = [&] { return static_cast<double>(random()) / std::minstd_rand::modulus; };
  const double samples_each = kSamples / std::max(1.0, curves);
  std::array<double, 5> sums{};
  std::size_t taken = 0;
  for_each_curve(chart, choice, stop, [&](const LineFloor& floor, double from, double to) {
    const auto exact = [&floor](double time) { return floor.at(time); };
    for (auto count = static_cast<std::size_t>(samples_each + chance()); count > 0; --count) {
      const double width =
          fitted_width_at(exact, from, to, kFloorMaxError, std::lerp(from, to, chance()));
      sums[taken++ % sums.size()] += (to - from) / width;
    }
  });
  std::ranges::sort(sums);
  return sums[sums.size() / 2] * sums.size() / samples_each;
}

}  // namespace

std::optional<PiecewiseCubic> tabulate(const LineFloor& floor, std::size_t max_pieces,
                                       const std::stop_token& stop) {
  const std::vector<double> times = formula_changes(floor);
  const double first = times.empty() ? 0 : std::min(0.0, times.front());
  const double rest = std::min(first - 1, std::nextafter(first, -HUGE_VAL));
  PiecewiseCubic table;
  table.append(rest, {floor.at(rest), 0, 0, 0});
  const auto exact = [&floor](double time) { return floor.at(time); };
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (stop.stop_requested()) return std::nullopt;
    if (const auto cubic = exact_cubic(floor, times[i])) {
      table.append(times[i], *cubic);
    } else if (!table.append_fit(exact, times[i], times[i + 1], kFloorMaxError, max_pieces)) {
      return std::nullopt;
    }
  }
  if (table.size() > max_pieces) return std::nullopt;
  return table;
}

std::optional<FloorTable> build_floor_table(const Chart& chart, SpeedModelChoice choice,
                                            std::size_t max_pieces, const std::stop_token& stop) {
  // Fitting 20 million pieces only to refuse them would take minutes. So past a size that few
  // charts reach, a sample decides whether it is worth going on.
  std::size_t ordinary = 30'000;
  for (const Line& line : chart.lines) {
    for (const Layer& layer : line.layers) ordinary += 2 * layer.speed.size();
    ++ordinary;
  }
  auto table = build_within(chart, choice, std::min(ordinary, max_pieces), stop);
  if (table || ordinary >= max_pieces || stop.stop_requested() ||
      estimate_fitted_pieces(chart, choice, stop) > static_cast<double>(max_pieces)) {
    return table;
  }
  return build_within(chart, choice, max_pieces, stop);
}

}  // namespace chartd
