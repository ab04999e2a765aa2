#pragma once

#include <thread>

#include "common/check/inspection.hpp"

namespace chartd::cli {

/// A request that times out once it has lived for `seconds`, as chartd's validations do. A chart
/// within every limit on size could still take hours.
class TimedRequest {
 public:
  TimedRequest(InspectRequest request, double seconds);

  const InspectRequest& get() const { return request_; }

 private:
  InspectRequest request_;
  std::jthread timer_;
};

}  // namespace chartd::cli
