#pragma once

#include <array>
#include <memory>

#include "server/runtime/network.hpp"
#include "server/runtime/settings.hpp"
#include "server/runtime/work_queues.hpp"

namespace chartd::server {

/// The threads behind the work queues.
class ThreadPools : public WorkQueues {
 public:
  /// `network` runs the rooms' queue, and the timers of the time limits.
  ThreadPools(const Settings& settings, Network& network);
  ~ThreadPools() override;

  bool submit(Queue queue, Job job, std::function<void()> then = {}) override;
  bool is_full(Queue queue) const override;
  int job_count(Queue queue) const override;

  /// Asks all jobs to stop, those that start later too.
  void cancel_jobs() { stopping_.request_stop(); }
  /// Does that, drops the waiting jobs but for the disk's, and joins the threads.
  void join();

 private:
  struct Pool;
  Pool& pool(Queue queue) const { return *pools_.at(static_cast<std::size_t>(queue)); }
  void run_job(Queue queue, const Job& job);

  Network& network_;
  Micros time_limit_;
  std::stop_source stopping_;
  std::array<std::unique_ptr<Pool>, 4> pools_;  ///< by Queue
};

}  // namespace chartd::server
