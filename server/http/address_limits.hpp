#pragma once

#include <atomic>
#include <map>
#include <memory>

#include "common/net/address.hpp"
#include "common/protocol/errors.hpp"
#include "server/http/slot.hpp"
#include "server/runtime/settings.hpp"
#include "server/runtime/token_bucket.hpp"

namespace chartd::server {

/// What one guest address may take. For the HTTP strand alone.
class AddressLimits {
 public:
  explicit AddressLimits(const Settings& settings) : settings_(settings) {}

  /// A connection that has asked nothing yet may be the host's, so those get twice the limit.
  Outcome<Slot> take_silent_connection(const IpAddress& address);
  Outcome<Slot> take_connection(const IpAddress& address);
  Outcome<Slot> take_upload(const IpAddress& address);
  Outcome<> take_request(const IpAddress& address, ServerTime now);

  /// Drops the addresses that hold nothing, so that memory stays flat.
  void forget_idle(ServerTime now);
  std::size_t address_count() const { return usage_.size(); }

 private:
  using Counter = std::shared_ptr<std::atomic<int>>;
  struct Usage {
    TokenBucket requests;
    Counter silent = std::make_shared<std::atomic<int>>();
    Counter connections = std::make_shared<std::atomic<int>>();
    Counter uploads = std::make_shared<std::atomic<int>>();
  };
  Usage& usage_of(const IpAddress& address);

  const Settings& settings_;
  std::map<IpAddress, Usage> usage_;
};

}  // namespace chartd::server
