#pragma once

#include <algorithm>

#include "common/time/instants.hpp"

namespace chartd::server {

struct RateLimit {
  double per_second = 0;  ///< on average
  double burst = 0;       ///< at once
};

class TokenBucket {
 public:
  explicit TokenBucket(RateLimit limit) : limit_(limit) {}

  /// False, and nothing is taken, if there is not enough.
  bool take(ServerTime now, double cost = 1) {
    spent_ = spent_at(now);
    updated_ = now;
    if (spent_ + cost > limit_.burst) return false;
    spent_ += cost;
    return true;
  }

  bool is_full(ServerTime now) const { return spent_at(now) == 0; }

 private:
  double spent_at(ServerTime now) const {
    return std::max(0.0, spent_ - limit_.per_second * to_seconds(now - updated_));
  }

  RateLimit limit_;
  double spent_ = 0;
  ServerTime updated_{};
};

}  // namespace chartd::server
