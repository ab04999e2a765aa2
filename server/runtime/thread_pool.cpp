#include "server/runtime/thread_pool.hpp"

#include <utility>

namespace chartd::server {

ThreadPool::ThreadPool(const PoolPlan& plan) : queue_(plan.limits) {
  for (int i = 0; i < plan.thread_count; ++i) {
    threads_.emplace_back([this, plan] {
      os::name_this_thread(plan.name);
      os::lower_this_threads_priority(plan.priority);
      run_jobs();
    });
  }
}

ThreadPool::~ThreadPool() { join(WaitingJobs::drop); }

bool ThreadPool::submit(const Requester& requester, std::function<void()> work,
                        std::function<void()> then) {
  auto job = std::make_unique<Job>();
  job->guest = requester.guest;
  job->work = std::move(work);
  job->then = std::move(then);
  job->on_leaving.emplace(requester.has_left, [this, left = job.get()] { drop(left); });

  std::unique_lock lock(mutex_);
  if (requester.has_left.stop_requested()) {
    lock.unlock();
    if (job->then) job->then();
    return true;
  }
  if (!requester.is_under_way && queue_.is_full(requester.guest)) return false;
  queue_.push(requester.guest, std::move(job));
  changed_.notify_one();
  return true;
}

// A job is never destroyed under the lock: that waits for its `on_leaving`, which takes the lock.
void ThreadPool::drop(const Job* job) {
  std::unique_lock lock(mutex_);
  const std::optional<std::unique_ptr<Job>> dropped =
      queue_.withdraw(job->guest, [job](const auto& waiting) { return waiting.get() == job; });
  lock.unlock();
  if (dropped && (*dropped)->then) (*dropped)->then();
}

void ThreadPool::run_jobs() {
  while (const std::unique_ptr<Job> job = wait_for_job()) {
    job->work();
    {
      const std::lock_guard lock(mutex_);
      queue_.finish(job->guest);
    }
    if (job->then) job->then();
  }
}

std::unique_ptr<ThreadPool::Job> ThreadPool::wait_for_job() {
  std::unique_lock lock(mutex_);
  while (joining_ != WaitingJobs::drop) {
    if (auto job = queue_.start_next()) return std::move(*job);
    if (joining_) break;
    changed_.wait(lock);
  }
  return nullptr;
}

bool ThreadPool::is_full(const Requester& requester) const {
  const std::lock_guard lock(mutex_);
  return queue_.is_full(requester.guest);
}

int ThreadPool::job_count() const {
  const std::lock_guard lock(mutex_);
  return static_cast<int>(queue_.job_count());
}

void ThreadPool::join(WaitingJobs waiting) {
  {
    const std::lock_guard lock(mutex_);
    joining_ = waiting;
  }
  changed_.notify_all();
  threads_.clear();
}

}  // namespace chartd::server
