#include "common/time/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace chartd {
namespace {

/// The last segment that has begun, else the first.
std::vector<Segment>::const_iterator in_force(const std::vector<Segment>& segments,
                                              ServerTime now) {
  const auto first_ahead = std::ranges::upper_bound(segments, now, {}, &Segment::at);
  return first_ahead == segments.begin() ? first_ahead : std::prev(first_ahead);
}

}  // namespace

double Segment::unbounded_position_at(ServerTime now) const {
  if (paused || now < at) return position;
  return position + rate * static_cast<double>((now - at).count()) / 1e6;
}

double Segment::position_at(ServerTime now) const {
  const double p = unbounded_position_at(now);
  if (loop && p >= loop->end) {
    return loop->start + std::fmod(p - loop->start, loop->end - loop->start);
  }
  return stop_at ? std::min(p, *stop_at) : p;
}

std::int64_t Segment::pass_at(ServerTime now) const {
  if (!loop) return pass;
  const double repeated = unbounded_position_at(now) - position_at(now);
  return pass + std::llround(repeated / (loop->end - loop->start));
}

bool Segment::has_ended(ServerTime now) const { return stop_at && position_at(now) >= *stop_at; }

const Segment& Timeline::segment_at(ServerTime now) const { return *in_force(segments, now); }

bool Timeline::update(Timeline newer, ServerTime now) {
  if (newer.epoch == epoch) {
    if (newer.sequence < sequence) return false;
    const auto overlap = std::ranges::find(segments, newer.segments.front().at, &Segment::at);
    if (overlap != segments.end()) {
      newer.segments.insert(newer.segments.begin(), segments.begin(), overlap);
      newer.prune(now);
    }
  }
  *this = std::move(newer);
  return true;
}

void Timeline::prune(ServerTime now) { segments.erase(segments.begin(), in_force(segments, now)); }

}  // namespace chartd
