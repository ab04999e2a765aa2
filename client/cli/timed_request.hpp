#pragma once

#include <thread>

#include "common/check/inspection.hpp"

namespace chartd::cli {

/// A request that is stopped once it has lived for `seconds`, as chartd stops a validation. The
/// limits on sizes alone leave room for charts that would take hours.
class TimedRequest {
 public:
  TimedRequest(InspectRequest request, double seconds);

  const InspectRequest& get() const { return request_; }

 private:
  InspectRequest request_;
  std::jthread timer_;
};

}  // namespace chartd::cli
