#pragma once

#include <functional>
#include <stop_token>

namespace chartd::server {

/// Where work runs that must not hold up the HTTP strand.
enum class Queue {
  validation,  ///< a thread pool, with a bounded queue and a time limit
  derivation,  ///< a pool of its own for cached files, so that validations starve no player
  disk,        ///< one thread, in order: changes to the catalogue
  rooms,       ///< the one strand that may touch rooms; nothing here may block
};

/// Tells a job to end early, and why.
struct Cancellation {
  std::stop_token stop;     ///< requested when its time is up, or when chartd stops
  std::stop_token timeout;  ///< requested just before `stop`, and only when its time is up
};

/// Safe on any thread.
class WorkQueues {
 public:
  using Job = std::function<void(const Cancellation&)>;

  virtual ~WorkQueues() = default;

  /// False if the queue is full. What a job throws is logged. `then` runs once the job has given
  /// up its place, so that a client who has its answer finds that place free.
  virtual bool submit(Queue queue, Job job, std::function<void()> then = {}) = 0;
  virtual bool is_full(Queue queue) const = 0;
  /// The jobs that run or wait.
  virtual int job_count(Queue queue) const = 0;
};

}  // namespace chartd::server
