#include "common/alignment/lag_path.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>

namespace chartd {
namespace {

/// The best score with which a path reaches a lag, and the lag's index one section earlier.
struct PathStep {
  double score = 0;
  std::size_t from = 0;
};

/// For each lag, the best way to come to it from a section with these scores.
std::vector<PathStep> best_arrivals(const std::vector<PathStep>& previous) {
  // In units of clarity, of which a section that fits has about 5 to 15.
  constexpr double kCostOfMoving = 1;
  constexpr double kCostPerMs = 0.08;
  std::vector<PathStep> arrivals(previous.size());
  for (std::size_t i = 0; i < arrivals.size(); ++i) {
    arrivals[i] = {.score = previous[i].score - kCostOfMoving, .from = i};
  }
  const auto come_from = [&](std::size_t neighbour, std::size_t i) {
    const double score = arrivals[neighbour].score - kCostPerMs;
    if (score > arrivals[i].score) arrivals[i] = {.score = score, .from = arrivals[neighbour].from};
  };
  for (std::size_t i = 1; i < arrivals.size(); ++i) come_from(i - 1, i);
  for (std::size_t i = arrivals.size() - 1; i > 0; --i) come_from(i, i - 1);
  for (std::size_t i = 0; i < arrivals.size(); ++i) {
    if (previous[i].score >= arrivals[i].score)
      arrivals[i] = {.score = previous[i].score, .from = i};
  }
  return arrivals;
}

}  // namespace

std::vector<NoteSection> cut_into_sections(const OnsetGrid& grid, std::span<const double> times,
                                           int count, double slope) {
  const double length = (times.back() - times.front()) / count;
  std::vector<NoteSection> sections;
  auto first = times.begin();
  for (int index = 1; index <= count; ++index) {
    const auto end = index == count
                         ? times.end()
                         : std::lower_bound(first, times.end(), times.front() + index * length);
    if (first == end) continue;
    NoteSection& section = sections.emplace_back();
    section.times = {first, end};
    section.centre = std::accumulate(first, end, 0.0) / static_cast<double>(end - first);
    for (const double time : section.times) {
      section.curve.add_note(grid, time + slope * (time - times.front()));
    }
    first = end;
  }
  return sections;
}

double best_slope(const OnsetGrid& grid, std::span<const double> times) {
  constexpr int kShortSections = 96;
  constexpr double kSteepest = 0.02;
  constexpr int kFirstLagReachMs = 498;
  constexpr int kStepMs = 3;
  const double span = times.back() - times.front();
  const std::vector<NoteSection> sections = cut_into_sections(grid, times, kShortSections, 0);
  const int reach_ms = static_cast<int>(
      std::min<double>(kSteepest * span * 1000, LagCurve::kReachMs - kFirstLagReachMs));
  float best_sum = 0;
  int best_change_ms = 0;
  std::vector<float> sums(2 * kFirstLagReachMs / kStepMs + 1);
  for (int change_ms = -reach_ms; change_ms <= reach_ms; change_ms += kStepMs) {
    std::ranges::fill(sums, 0.0F);
    for (const NoteSection& section : sections) {
      const auto shift =
          static_cast<int>(std::lround(change_ms * (section.centre - times.front()) / span));
      const std::span<const float> curve =
          section.curve.sums().subspan(LagCurve::kReachMs - kFirstLagReachMs + shift);
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += curve[i * kStepMs];
    }
    if (const float sum = std::ranges::max(sums); sum > best_sum) {
      best_sum = sum;
      best_change_ms = change_ms;
    }
  }
  return best_change_ms / (1000 * span);
}

// Viterbi's algorithm.
std::vector<int> best_path(std::span<const NoteSection> sections) {
  std::vector<std::vector<PathStep>> steps;
  for (const NoteSection& section : sections) {
    const std::span<const float> sums = section.curve.sums();
    steps.push_back(steps.empty() ? std::vector<PathStep>(sums.size())
                                  : best_arrivals(steps.back()));
    const double to_clarity = 1 / std::sqrt(static_cast<double>(section.curve.notes()));
    for (std::size_t i = 0; i < sums.size(); ++i) steps.back()[i].score += sums[i] * to_clarity;
  }
  std::vector<int> path(sections.size());
  auto index = static_cast<std::size_t>(
      std::ranges::max_element(steps.back(), {}, &PathStep::score) - steps.back().begin());
  for (std::size_t section = sections.size(); section-- > 0;) {
    path[section] = static_cast<int>(index) - LagCurve::kReachMs;
    index = steps[section][index].from;
  }
  return path;
}

}  // namespace chartd
