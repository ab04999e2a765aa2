#pragma once

#include <atomic>
#include <map>
#include <memory>

#include "common/protocol/api_error.hpp"
#include "server/http/address.hpp"
#include "server/runtime/settings.hpp"
#include "server/runtime/token_bucket.hpp"

namespace chartd::server {

/// Counts as one in a counter while it lives. It may end on any thread.
class Slot {
 public:
  Slot() = default;
  explicit Slot(std::shared_ptr<std::atomic<int>> counter) : counter_(std::move(counter)) {
    ++*counter_;
  }
  Slot(Slot&&) = default;
  Slot& operator=(Slot other) noexcept {
    counter_.swap(other.counter_);
    return *this;
  }
  ~Slot() {
    if (counter_) --*counter_;
  }

 private:
  std::shared_ptr<std::atomic<int>> counter_;
};

/// What one guest address may take. For the HTTP thread alone.
class AddressLimits {
 public:
  explicit AddressLimits(const Settings& settings) : settings_(settings) {}

  /// A connection that has asked nothing yet may be the host's, so those get twice the limit.
  Result<Slot> take_silent_connection(const Address& address);
  Result<Slot> take_connection(const Address& address);
  Result<Slot> take_upload(const Address& address);
  Result<> take_request(const Address& address, ServerTime now);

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
  Usage& usage_of(const Address& address);

  const Settings& settings_;
  std::map<Address, Usage> usage_;
};

}  // namespace chartd::server
