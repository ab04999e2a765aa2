#include "common/check/timed_request.hpp"

#include <chrono>
#include <utility>

#include "common/base/sleep.hpp"
#include "common/time/instants.hpp"

namespace chartd {

TimedRequest::TimedRequest(InspectRequest request, double seconds)
    : request_(std::move(request)), pass_on_stop_(request_.stop, [this] { stop_.request_stop(); }) {
  const std::stop_source timeout;
  request_.stop = stop_.get_token();
  request_.timeout = timeout.get_token();
  const auto limit = std::chrono::ceil<Micros>(std::chrono::duration<double>(seconds));
  timer_ = std::jthread([this, timeout, limit](const std::stop_token& done) {
    if (!sleep_unless_stopped(limit, done)) return;
    timeout.request_stop();
    stop_.request_stop();
  });
}

}  // namespace chartd
