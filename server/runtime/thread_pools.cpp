#include "server/runtime/thread_pools.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include <algorithm>
#include <thread>
#include <utility>

#include "common/base/stop.hpp"
#include "server/runtime/log.hpp"

namespace chartd::server {
namespace {

namespace asio = boost::asio;
using os::ThreadPriority;

constexpr int kMostDefaultWorkers = 8;
/// One for a guest, and two more, so that neither a guest nor the host ever has them all.
constexpr int kFewestSharedThreads = 3;

/// How many jobs a queue holds: for one guest, and for all guests. The host has as many as all.
struct JobBounds {
  std::int64_t for_one_guest = 0;
  std::int64_t for_all = 0;
};
/// A whole room may play from behind one address.
constexpr JobBounds kPlayerJobs{.for_one_guest = 256, .for_all = 2048};
constexpr JobBounds kSlowJobs{.for_one_guest = 16, .for_all = 256};

int worker_count(const Settings& settings) {
  if (settings.workers > 0) return static_cast<int>(settings.workers);
  return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, kMostDefaultWorkers);
}

PoolPlan shared_plan(const char* name, int threads, JobBounds bounds, ThreadPriority priority) {
  return {
      .name = name,
      .thread_count = threads,
      .limits = {.host = {.most_running = std::max(1, threads - 1), .most_jobs = bounds.for_all},
                 .guest = {.most_running = std::max(1, threads / 2),
                           .most_jobs = bounds.for_one_guest},
                 .most_guest_jobs = bounds.for_all},
      .priority = priority};
}

PoolPlan host_validation_plan(const Settings& settings) {
  const int threads = settings.validate_only ? 0 : worker_count(settings);
  return {.name = "host validation",
          .thread_count = threads,
          .limits = {.host = {.most_running = threads,
                              .most_jobs = threads + settings.max_queued_validations}},
          .priority = ThreadPriority::low};
}

// max_uploads_per_address bounds a guest's part of the queue. A server that only validates may
// have a proxy as its one client, which then needs every thread.
PoolPlan guest_validation_plan(const Settings& settings) {
  const int threads = worker_count(settings);
  const QueueShare share{
      .most_running = settings.validate_only ? threads : std::max(1, threads / 2),
      .most_jobs = threads + settings.max_queued_validations};
  return {.name = "validation",
          .thread_count = threads,
          .limits = {.host = share, .guest = share, .most_guest_jobs = share.most_jobs},
          .priority = settings.validate_only ? ThreadPriority::low : ThreadPriority::lowest};
}

}  // namespace

ThreadPools::ThreadPools(const Settings& settings, Network& network)
    : network_(network),
      time_limit_(std::chrono::round<Micros>(
          std::chrono::duration<double>(settings.validation_timeout_seconds))),
      has_host_(!settings.validate_only),
      most_room_jobs_(settings.max_connections),
      host_validation_(host_validation_plan(settings)) {
  pools_.emplace(Queue::validation, guest_validation_plan(settings));
  if (settings.validate_only) return;
  const int many = std::max(kFewestSharedThreads, worker_count(settings));
  const int few = kFewestSharedThreads;
  pools_.emplace(Queue::unpacking, shared_plan("unpacking", few, kPlayerJobs, ThreadPriority::low));
  pools_.emplace(Queue::playback, shared_plan("playback", many, kPlayerJobs, ThreadPriority::low));
  // These two hold the catalogue's write lock, so an upload would wait for a slowed thread.
  pools_.emplace(Queue::records, shared_plan("records", 1, kPlayerJobs, ThreadPriority::normal));
  pools_.emplace(Queue::disk, shared_plan("disk", 1, kPlayerJobs, ThreadPriority::normal));
  pools_.emplace(Queue::summaries, shared_plan("summaries", 1, kSlowJobs, ThreadPriority::lowest));
  pools_.emplace(Queue::derivation,
                 shared_plan("derivation", many, kSlowJobs, ThreadPriority::lowest));
  pools_.emplace(Queue::background,
                 shared_plan("background", 1, kSlowJobs, ThreadPriority::lowest));
}

ThreadPools::~ThreadPools() { join(); }

bool ThreadPools::is_host_validation(Queue queue, const Requester& requester) const {
  return has_host_ && queue == Queue::validation && requester.guest.empty();
}

bool ThreadPools::submit_for(const Requester& requester, Queue queue, Job job,
                             std::function<void()> then) {
  if (queue == Queue::rooms) return submit_to_rooms(std::move(job), std::move(then));
  ThreadPool& pool = is_host_validation(queue, requester) ? host_validation_ : pools_.at(queue);
  auto work = [this, queue, job = std::move(job), has_left = requester.has_left] {
    run_job(queue, job, has_left);
  };
  return pool.submit(requester, std::move(work), std::move(then));
}

bool ThreadPools::submit_to_rooms(Job job, std::function<void()> then) {
  if (room_jobs_ >= most_room_jobs_) return false;
  ++room_jobs_;
  asio::post(network_.rooms_strand(), [this, job = std::move(job), then = std::move(then)] {
    run_job(Queue::rooms, job, {});
    --room_jobs_;
    if (then) then();
  });
  return true;
}

void ThreadPools::run_job(Queue queue, const Job& job, const std::stop_token& has_left) try {
  if (queue == Queue::disk || queue == Queue::rooms) return job({});
  const std::stop_source stop;
  const std::stop_source timeout;
  const auto request_stop = [&stop] { stop.request_stop(); };
  const std::stop_callback on_shutdown(stopping_.get_token(), request_stop);
  const std::stop_callback on_leaving(has_left, request_stop);
  asio::steady_timer timer(network_.context(), time_limit_);
  timer.async_wait([stop, timeout](boost::system::error_code cancelled) {
    if (cancelled) return;
    timeout.request_stop();
    stop.request_stop();
  });
  job({.stop = stop.get_token(), .timeout = timeout.get_token()});
} catch (const Stopped&) {
  log_debug({"A background job was stopped", "一项后台任务已中止"});
} catch (const std::exception& failure) {
  log_exception(failure);
}

bool ThreadPools::is_full(Queue queue, const Requester& requester) const {
  if (queue == Queue::rooms) return room_jobs_ >= most_room_jobs_;
  if (is_host_validation(queue, requester)) return host_validation_.is_full(requester);
  return pools_.at(queue).is_full(requester);
}

int ThreadPools::job_count(Queue queue) const {
  if (queue == Queue::rooms) return room_jobs_;
  const int count = pools_.at(queue).job_count();
  return queue == Queue::validation ? count + host_validation_.job_count() : count;
}

void ThreadPools::join() {
  cancel_jobs();
  host_validation_.join(ThreadPool::WaitingJobs::drop);
  // The disk's queue sorts last, so it also finishes what the others have given it.
  for (auto& [queue, pool] : pools_) {
    pool.join(queue == Queue::disk ? ThreadPool::WaitingJobs::finish
                                   : ThreadPool::WaitingJobs::drop);
  }
}

}  // namespace chartd::server
