#pragma once

#include <atomic>
#include <memory>
#include <utility>

namespace chartd::server {

/// Counts as one in a counter while it lives. It may end on any thread.
class Slot {
 public:
  Slot() = default;
  explicit Slot(std::shared_ptr<std::atomic<int>> counter) : counter_(std::move(counter)) {
    ++*counter_;
  }
  Slot(Slot&&) noexcept = default;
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

/// The counters that a connection holds a place in.
struct ConnectionSlots {
  Slot server;
  Slot address;
  Slot upload;
};

}  // namespace chartd::server
