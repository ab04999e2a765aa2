#include "server/http/address_limits.hpp"

#include <fmt/core.h>

namespace chartd::server {
namespace {

Result<Slot> take(const std::shared_ptr<std::atomic<int>>& counter, std::int64_t limit,
                  std::string_view things) {
  if (*counter < limit) return Slot(counter);
  return refuse(429, fmt::format("too-many-{}", things),
                fmt::format("This address has too many {0} at once (the setting "
                            "max_{0}_per_address). Let some finish, and try again.",
                            things));
}

}  // namespace

AddressLimits::Usage& AddressLimits::usage_of(const Address& address) {
  const auto known = usage_.find(address);
  if (known != usage_.end()) return known->second;
  const auto rate = static_cast<double>(settings_.max_requests_per_second);
  return usage_.emplace(address, Usage{TokenBucket(rate, 5 * rate)}).first->second;
}

Result<Slot> AddressLimits::take_silent_connection(const Address& address) {
  return take(usage_of(address).silent, 2 * settings_.max_connections_per_address, "connections");
}

Result<Slot> AddressLimits::take_connection(const Address& address) {
  return take(usage_of(address).connections, settings_.max_connections_per_address, "connections");
}

Result<Slot> AddressLimits::take_upload(const Address& address) {
  return take(usage_of(address).uploads, settings_.max_uploads_per_address, "uploads");
}

Result<> AddressLimits::take_request(const Address& address, ServerTime now) {
  if (settings_.max_requests_per_second == 0 || usage_of(address).requests.take(now)) return {};
  return refuse(429, "too-many-requests",
                fmt::format("This address sent over {} requests a second (the setting "
                            "max_requests_per_second). Slow down.",
                            settings_.max_requests_per_second));
}

void AddressLimits::forget_idle(ServerTime now) {
  std::erase_if(usage_, [now](const auto& entry) {
    const Usage& usage = entry.second;
    return *usage.silent + *usage.connections + *usage.uploads == 0 && usage.requests.is_full(now);
  });
}

}  // namespace chartd::server
