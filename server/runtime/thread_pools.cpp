#include "server/runtime/thread_pools.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include <algorithm>
#include <atomic>
#include <limits>
#include <optional>
#include <thread>
#include <vector>

#include "common/base/stop.hpp"
#include "common/os/threads.hpp"
#include "server/runtime/log.hpp"

namespace chartd::server {
namespace {

namespace asio = boost::asio;

constexpr int kMostDefaultWorkers = 8;
/// With two, one slow derived file does not hold up all others.
constexpr int kFewestDerivationThreads = 2;

struct PoolPlan {
  const char* name = "";
  int thread_count = 0;
  std::int64_t most_waiting = std::numeric_limits<int>::max();
  bool has_low_priority = false;
};

int worker_count(const Settings& settings) {
  if (settings.workers > 0) return static_cast<int>(settings.workers);
  return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, kMostDefaultWorkers);
}

}  // namespace

struct ThreadPools::Pool {
  explicit Pool(const PoolPlan& plan) : capacity(plan.thread_count + plan.most_waiting) {
    for (int i = 0; i < plan.thread_count; ++i) {
      threads.emplace_back([this, plan] {
        os::name_this_thread(plan.name);
        if (plan.has_low_priority) os::lower_this_threads_priority();
        run_logging_failures(context);
      });
    }
  }

  std::atomic<int> job_count = 0;
  std::int64_t capacity;
  asio::io_context context;
  asio::executor_work_guard<asio::io_context::executor_type> work = make_work_guard(context);
  std::vector<std::jthread> threads;
};

ThreadPools::ThreadPools(const Settings& settings, Network& network)
    : network_(network),
      time_limit_(std::chrono::round<Micros>(
          std::chrono::duration<double>(settings.validation_timeout_seconds))) {
  const int workers = worker_count(settings);
  const PoolPlan validation{.name = "validation",
                            .thread_count = workers,
                            .most_waiting = settings.max_queued_validations,
                            .has_low_priority = true};
  const PoolPlan derivation{.name = "derivation",
                            .thread_count = std::max(kFewestDerivationThreads, workers),
                            .has_low_priority = true};
  const PoolPlan disk{.name = "disk", .thread_count = 1};
  const PoolPlan rooms{.name = "rooms", .thread_count = 0};  // its jobs run on the network's strand
  pools_ = {std::make_unique<Pool>(validation), std::make_unique<Pool>(derivation),
            std::make_unique<Pool>(disk), std::make_unique<Pool>(rooms)};
}

ThreadPools::~ThreadPools() { join(); }

bool ThreadPools::submit(Queue queue, Job job, std::function<void()> then) {
  Pool& target = pool(queue);
  if (++target.job_count > target.capacity) {
    --target.job_count;
    return false;
  }
  auto turn = [this, queue, &target, job = std::move(job), then = std::move(then)] {
    run_job(queue, job);
    --target.job_count;
    if (then) then();
  };
  if (queue == Queue::rooms) {
    asio::post(network_.rooms_strand(), std::move(turn));
  } else {
    asio::post(target.context, std::move(turn));
  }
  return true;
}

void ThreadPools::run_job(Queue queue, const Job& job) try {
  if (queue == Queue::disk || queue == Queue::rooms) return job({});
  const std::stop_source stop;
  const std::stop_source timeout;
  const std::stop_callback on_shutdown(stopping_.get_token(), [&stop] { stop.request_stop(); });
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

bool ThreadPools::is_full(Queue queue) const { return job_count(queue) >= pool(queue).capacity; }

int ThreadPools::job_count(Queue queue) const { return pool(queue).job_count; }

void ThreadPools::join() {
  cancel_jobs();
  for (const Queue queue : {Queue::validation, Queue::derivation}) {
    pool(queue).context.stop();
    pool(queue).threads.clear();
  }
  pool(Queue::disk).work.reset();
  pool(Queue::disk).threads.clear();
}

}  // namespace chartd::server
