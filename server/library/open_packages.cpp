#include "server/library/open_packages.hpp"

#include <algorithm>

namespace chartd::server {

OpenPackages::Borrowed OpenPackages::borrow(const std::string& id) {
  const std::lock_guard lock(mutex_);
  const auto idle = std::ranges::find(idle_, id, &Borrowed::id);
  if (idle == idle_.end()) return {.id = id, .generation = generation_};
  Borrowed borrowed = std::move(*idle);
  idle_.erase(idle);
  return borrowed;
}

void OpenPackages::give_back(Borrowed borrowed) {
  constexpr std::size_t kMostIdlePackages = 8;
  const std::lock_guard lock(mutex_);
  if (borrowed.generation != generation_) return;
  idle_.push_front(std::move(borrowed));
  if (idle_.size() > kMostIdlePackages) idle_.pop_back();
}

void OpenPackages::close_all() {
  const std::lock_guard lock(mutex_);
  idle_.clear();
  ++generation_;
}

}  // namespace chartd::server
