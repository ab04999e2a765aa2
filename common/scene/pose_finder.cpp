#include "common/scene/pose_finder.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "common/chart/event_value.hpp"

namespace chartd {
namespace {

/// Up to this many ancestors, a pose is simply computed.
constexpr std::uint32_t kShortChain = 16;
/// The budget counts how many poses of single lines may still be computed.
constexpr std::int64_t kBaseBudget = 500'000;
constexpr std::int64_t kBudgetPerQuery = kShortChain;

std::vector<std::uint32_t> count_ancestors(const Chart& chart) {
  std::vector<std::uint32_t> ancestors(chart.lines.size());
  std::vector<std::size_t> chain;
  for (std::size_t start = 0; start < chart.lines.size(); ++start) {
    for (std::size_t line = start; chart.lines[line].father && ancestors[line] == 0;
         line = *chart.lines[line].father) {
      chain.push_back(line);
    }
    for (; !chain.empty(); chain.pop_back()) {
      ancestors[chain.back()] = ancestors[*chart.lines[chain.back()].father] + 1;
    }
  }
  return ancestors;
}

/// Narrows [from, until) to where the list keeps the value that it has at `time`.
void narrow_to_steady(const Events& events, double time, double& from, double& until) {
  const auto next = std::ranges::upper_bound(events, time, {}, &Event::start_time);
  if (next != events.end()) until = std::min(until, next->start_time);
  if (next == events.begin()) return;
  const Event& event = *(next - 1);
  from = std::max(from, event.start_time);
  if (event.start == event.end) return;
  from = std::max(from, std::min(time, event.end_time));
  if (time < event.end_time) until = std::nextafter(time, HUGE_VAL);
}

}  // namespace

PoseFinder::PoseFinder(const Chart& chart)
    : chart_(chart),
      ancestors_(count_ancestors(chart)),
      cache_(chart.lines.size()),
      budget_(kBaseBudget) {}

std::optional<Pose> PoseFinder::at(std::size_t line, double time) {
  if (ancestors_[line] <= kShortChain) return canvas_pose(chart_, line, time);
  budget_ += kBudgetPerQuery;
  chain_.clear();
  for (std::optional<std::size_t> link = line; link; link = chart_.lines[*link].father) {
    if (time >= cache_[*link].from && time < cache_[*link].until) break;
    if (budget_ == 0) {
      first_refused_ = first_refused_.value_or(line);
      return std::nullopt;
    }
    --budget_;
    chain_.push_back(*link);
  }
  for (const std::size_t link : std::views::reverse(chain_)) cache_pose(link, time);
  return cache_[line].pose;
}

void PoseFinder::cache_pose(std::size_t index, double time) {
  const Line& line = chart_.lines[index];
  CachedPose known{.pose = own_pose(line, time), .from = -HUGE_VAL, .until = HUGE_VAL};
  if (line.father) {
    const CachedPose& father = cache_[*line.father];
    known = {.pose = child_pose(father.pose, line, known.pose),
             .from = father.from,
             .until = father.until};
  }
  for (const Layer& layer : line.layers) {
    for (const Events* events : {&layer.move_x, &layer.move_y, &layer.rotate}) {
      narrow_to_steady(*events, time, known.from, known.until);
    }
  }
  cache_[index] = known;
}

}  // namespace chartd
