#pragma once

#include <atomic>
#include <map>

#include "server/runtime/network.hpp"
#include "server/runtime/settings.hpp"
#include "server/runtime/thread_pool.hpp"
#include "server/runtime/work_queues.hpp"

namespace chartd::server {

/// The threads behind the work queues.
class ThreadPools : public WorkQueues {
 public:
  /// `network` runs the rooms' queue, and the timers of the time limits.
  ThreadPools(const Settings& settings, Network& network);
  ~ThreadPools() override;

  bool submit_for(const Requester& requester, Queue queue, Job job,
                  std::function<void()> then) override;
  bool is_full(Queue queue, const Requester& requester) const override;
  int job_count(Queue queue) const override;

  /// Asks all jobs to stop, those that start later too. Safe on any thread.
  void cancel_jobs() { stopping_.request_stop(); }
  /// Does that, drops the waiting jobs but for the disk's, and joins the threads. For the thread
  /// that made this object.
  void join();

 private:
  bool is_host_validation(Queue queue, const Requester& requester) const;
  bool submit_to_rooms(Job job, std::function<void()> then);
  void run_job(Queue queue, const Job& job, const std::stop_token& has_left);

  Network& network_;
  Micros time_limit_;
  bool has_host_;
  std::int64_t most_room_jobs_;
  std::atomic<int> room_jobs_ = 0;
  std::stop_source stopping_;
  ThreadPool host_validation_;
  std::map<Queue, ThreadPool> pools_;  ///< all but the rooms'
};

}  // namespace chartd::server
