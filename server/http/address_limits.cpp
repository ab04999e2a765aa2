#include "server/http/address_limits.hpp"

namespace chartd::server {
namespace {

/// An address may send this many seconds' worth of requests at once.
constexpr double kRequestBurstSeconds = 5;

Outcome<Slot> take_connection_slot(const std::shared_ptr<std::atomic<int>>& counter,
                                   std::int64_t limit) {
  if (*counter < limit) return Slot(counter);
  return fail(ErrorCode::too_many_connections,
              {"This address has too many connections at once (the setting "
               "max_connections_per_address). Let some finish, and try again.",
               "此地址同时打开的连接过多（设置项 max_connections_per_address）。请稍后再试。"});
}

}  // namespace

AddressLimits::Usage& AddressLimits::usage_of(const IpAddress& address) {
  const auto known = usage_.find(address);
  if (known != usage_.end()) return known->second;
  const auto rate = static_cast<double>(settings_.max_requests_per_second);
  const TokenBucket requests({.per_second = rate, .burst = kRequestBurstSeconds * rate});
  return usage_.emplace(address, Usage{.requests = requests}).first->second;
}

Outcome<Slot> AddressLimits::take_silent_connection(const IpAddress& address) {
  return take_connection_slot(usage_of(address).silent, 2 * settings_.max_connections_per_address);
}

Outcome<Slot> AddressLimits::take_connection(const IpAddress& address) {
  return take_connection_slot(usage_of(address).connections, settings_.max_connections_per_address);
}

Outcome<Slot> AddressLimits::take_upload(const IpAddress& address) {
  const Counter& uploads = usage_of(address).uploads;
  if (*uploads < settings_.max_uploads_per_address) return Slot(uploads);
  return fail(ErrorCode::too_many_uploads,
              {"This address has too many uploads at once (the setting max_uploads_per_address). "
               "Let some finish, and try again.",
               "此地址同时进行的上传过多（设置项 max_uploads_per_address）。请稍后再试。"});
}

Outcome<> AddressLimits::take_request(const IpAddress& address, ServerTime now) {
  if (settings_.max_requests_per_second == 0 || usage_of(address).requests.take(now)) return {};
  return fail(ErrorCode::too_many_requests,
              say("This address sent over {} requests a second (the setting "
                  "max_requests_per_second). Slow down.",
                  "此地址每秒的请求超过了 {} 个（设置项 max_requests_per_second）。请放慢速度。",
                  settings_.max_requests_per_second));
}

void AddressLimits::forget_idle(ServerTime now) {
  std::erase_if(usage_, [now](const auto& entry) {
    const Usage& usage = entry.second;
    return *usage.silent + *usage.connections + *usage.uploads == 0 && usage.requests.is_full(now);
  });
}

}  // namespace chartd::server
