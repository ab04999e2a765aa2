#pragma once

#include <cstddef>
#include <functional>
#include <queue>
#include <vector>

namespace chartd::server {

/// The median of the samples so far, with no need to go over them again.
class RunningMedian {
 public:
  void add(double sample) {
    if (lower_half_.empty() || sample <= lower_half_.top()) {
      lower_half_.push(sample);
    } else {
      upper_half_.push(sample);
    }
    if (lower_half_.size() > upper_half_.size() + 1) {
      upper_half_.push(lower_half_.top());
      lower_half_.pop();
    } else if (upper_half_.size() > lower_half_.size()) {
      lower_half_.push(upper_half_.top());
      upper_half_.pop();
    }
  }

  std::size_t count() const { return lower_half_.size() + upper_half_.size(); }
  /// Of two middle samples, the lower one. There must be a sample.
  double median() const { return lower_half_.top(); }

 private:
  std::priority_queue<double> lower_half_;
  std::priority_queue<double, std::vector<double>, std::greater<>> upper_half_;
};

}  // namespace chartd::server
