#pragma once

#include <memory>

#include "server/runtime/scheduler.hpp"
#include "server/runtime/settings.hpp"

namespace boost::asio {
class io_context;
}

namespace chartd::server {

/// The server's threads, but for the HTTP one.
class ThreadLanes : public Lanes {
 public:
  /// Time limits are kept on `timers`.
  ThreadLanes(const Settings& settings, boost::asio::io_context& timers);
  ~ThreadLanes() override;

  bool submit(Lane lane, Job job, std::function<void()> then = {}) override;
  bool is_full(Lane lane) const override;
  int load(Lane lane) const override;

  boost::asio::io_context& rooms_context();

  /// Asks running jobs to stop, drops the waiting ones but for the disk's, and joins the threads.
  void stop();

 private:
  struct Pool;
  Pool& pool(Lane lane) const { return *pools_[static_cast<int>(lane)]; }

  std::array<std::unique_ptr<Pool>, 4> pools_;
  boost::asio::io_context& timers_;
  std::stop_source stopping_;
  double timeout_seconds_;
};

}  // namespace chartd::server
