#pragma once

#include <algorithm>

#include "common/time/instants.hpp"

namespace chartd::server {

/// Allows `per_second` on average, and `burst` at once.
class TokenBucket {
 public:
  TokenBucket(double per_second, double burst) : per_second_(per_second), burst_(burst) {}

  /// False, and nothing is taken, if there is not enough.
  bool take(ServerTime now, double cost = 1) {
    spent_ = spent_at(now);
    updated_ = now;
    if (spent_ + cost > burst_) return false;
    spent_ += cost;
    return true;
  }

  bool is_full(ServerTime now) const { return spent_at(now) == 0; }

 private:
  double spent_at(ServerTime now) const {
    return std::max(0.0, spent_ - per_second_ * to_seconds(now - updated_));
  }

  double per_second_;
  double burst_;
  double spent_ = 0;
  ServerTime updated_{};
};

}  // namespace chartd::server
