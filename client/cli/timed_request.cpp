#include "client/cli/timed_request.hpp"

#include <chrono>
#include <utility>

#include "common/base/sleep.hpp"
#include "common/time/instants.hpp"

namespace chartd::cli {

TimedRequest::TimedRequest(InspectRequest request, double seconds) : request_(std::move(request)) {
  const std::stop_source expiry;
  request_.stop = expiry.get_token();
  request_.timeout = expiry.get_token();
  const auto limit = std::chrono::ceil<Micros>(std::chrono::duration<double>(seconds));
  timer_ = std::jthread([expiry, limit](const std::stop_token& done) {
    if (sleep_unless_stopped(limit, done)) expiry.request_stop();
  });
}

}  // namespace chartd::cli
