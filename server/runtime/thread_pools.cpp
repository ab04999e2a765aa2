#include "server/runtime/thread_pools.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include <climits>
#include <thread>

#include "server/platform/threads.hpp"
#include "server/runtime/log.hpp"

namespace chartd::server {

namespace asio = boost::asio;

struct ThreadLanes::Pool {
  Pool(const char* name, int thread_count, std::int64_t queue, bool is_background)
      : context(thread_count), capacity(std::min<std::int64_t>(thread_count + queue, INT_MAX)) {
    for (int i = 0; i < thread_count; ++i) {
      threads.emplace_back([this, name, is_background] {
        name_this_thread(name);
        if (is_background) lower_this_threads_priority();
        run_logging_failures();
      });
    }
  }

  void run_logging_failures() {
    while (!context.stopped()) {
      try {
        context.run();
      } catch (const std::exception& failure) {
        log_error(failure.what());
      }
    }
  }

  std::atomic<int> load = 0;
  asio::io_context context;
  asio::executor_work_guard<asio::io_context::executor_type> work = make_work_guard(context);
  std::int64_t capacity;
  std::vector<std::jthread> threads;
};

ThreadLanes::ThreadLanes(const Settings& settings, asio::io_context& timers)
    : timers_(timers), timeout_seconds_(settings.validation_timeout_seconds) {
  const int cores = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, 8);
  const int workers = settings.workers > 0 ? static_cast<int>(settings.workers) : cores;
  pools_ = {std::make_unique<Pool>("validation", workers, settings.max_queued_validations, true),
            std::make_unique<Pool>("derivation", std::max(2, workers), INT_MAX, true),
            std::make_unique<Pool>("disk", 1, INT_MAX, false),
            std::make_unique<Pool>("rooms", 1, INT_MAX, false)};
}

ThreadLanes::~ThreadLanes() { stop(); }

bool ThreadLanes::submit(Lane lane, Job job, std::function<void()> then) {
  Pool& target = pool(lane);
  if (++target.load > target.capacity) {
    --target.load;
    return false;
  }
  asio::post(target.context, [this, lane, &target, job = std::move(job), then = std::move(then)] {
    const std::stop_source stop;
    const std::stop_callback on_shutdown(stopping_.get_token(), [&stop] { stop.request_stop(); });
    std::optional<asio::steady_timer> limit;
    if (lane == Lane::validation || lane == Lane::derivation) {
      limit.emplace(timers_, std::chrono::microseconds(std::llround(timeout_seconds_ * 1e6)));
      limit->async_wait([stop](boost::system::error_code cancelled) {
        if (!cancelled) stop.request_stop();
      });
    }
    try {
      job(stop.get_token());
    } catch (const std::exception& failure) {
      log_error(failure.what());
    }
    --target.load;
    if (then) then();
  });
  return true;
}

bool ThreadLanes::is_full(Lane lane) const { return pool(lane).load >= pool(lane).capacity; }

int ThreadLanes::load(Lane lane) const { return pool(lane).load; }

asio::io_context& ThreadLanes::rooms_context() { return pool(Lane::rooms).context; }

void ThreadLanes::stop() {
  stopping_.request_stop();
  for (const Lane lane : {Lane::validation, Lane::derivation, Lane::rooms}) {
    pool(lane).context.stop();
    pool(lane).threads.clear();
  }
  pool(Lane::disk).work.reset();
  pool(Lane::disk).threads.clear();
}

}  // namespace chartd::server
