#pragma once

#include <functional>
#include <stop_token>
#include <thread>

#include "common/check/inspection.hpp"

namespace chartd {

/// A request that times out once it has lived for `seconds`, as chartd's validations do. A chart
/// within every limit on size could still take hours. The request's own stop still ends it.
class TimedRequest {
 public:
  TimedRequest(InspectRequest request, double seconds);

  const InspectRequest& get() const { return request_; }

 private:
  InspectRequest request_;
  std::stop_source stop_;
  std::stop_callback<std::function<void()>> pass_on_stop_;
  std::jthread timer_;
};

}  // namespace chartd
