#include "common/time/timeline.hpp"

#include <algorithm>
#include <cmath>

namespace chartd {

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

const Segment& Timeline::segment_at(ServerTime now) const {
  return *(std::ranges::upper_bound(segments.begin() + 1, segments.end(), now, {}, &Segment::at) -
           1);
}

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

void Timeline::prune(ServerTime now) {
  segments.erase(segments.begin(), segments.begin() + (&segment_at(now) - segments.data()));
}

}  // namespace chartd
