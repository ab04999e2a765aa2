#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "common/os/threads.hpp"
#include "server/runtime/fair_queue.hpp"
#include "server/runtime/work_queues.hpp"

namespace chartd::server {

struct PoolPlan {
  const char* name = "";
  int thread_count = 1;
  QueueLimits limits;
  os::ThreadPriority priority = os::ThreadPriority::normal;
};

/// Threads that take their jobs from a FairQueue. Safe on any thread.
class ThreadPool {
 public:
  explicit ThreadPool(const PoolPlan& plan);
  ~ThreadPool();

  /// As WorkQueues::submit_for(), but `work` must not throw.
  bool submit(const Requester& requester, std::function<void()> work, std::function<void()> then);
  bool is_full(const Requester& requester) const;
  int job_count() const;

  enum class WaitingJobs { drop, finish };
  /// Not for the pool's own threads.
  void join(WaitingJobs waiting);

 private:
  struct Job {
    std::string guest;
    std::function<void()> work;
    std::function<void()> then;
    std::optional<std::stop_callback<std::function<void()>>> on_leaving;
  };

  void run_jobs();
  std::unique_ptr<Job> wait_for_job();
  void drop(const Job* job);

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  FairQueue<std::unique_ptr<Job>> queue_;
  std::optional<WaitingJobs> joining_;
  std::vector<std::jthread> threads_;
};

}  // namespace chartd::server
