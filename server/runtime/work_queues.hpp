#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <utility>

namespace chartd::server {

/// Where work runs that must not hold up the HTTP strand. Each queue has threads of its own, so
/// that no kind of work waits behind another. All but the last two have a time limit.
enum class Queue {
  validation,  ///< uploads and validations; the host's have threads apart from the guests'
  unpacking,   ///< music and pictures, out of their packages
  playback,    ///< what else a phone needs to play: its table, and decoded sound
  records,     ///< storing results and marks
  summaries,   ///< one thread: playtest summaries and exports
  derivation,  ///< reports, diffs and all else that no player waits for
  background,  ///< one thread: work that nobody has asked for yet
  disk,        ///< one thread: changes to the catalogue, the host's and the server's in order
  rooms,       ///< the one strand that may touch rooms; nothing here may block
};

/// Whom a job is for. The default is the host, which also stands for the server itself.
struct Requester {
  std::string guest;  ///< a guest's address; empty for the host
  /// Requested when the result is no longer wanted. The job is then dropped, or stopped.
  std::stop_token has_left;
  /// The job goes on with an answer that has begun, so a full queue does not refuse it.
  bool is_under_way = false;
};

/// Tells a job to end early, and why.
struct Cancellation {
  /// Requested when its time is up, when its requester has left, or when chartd stops.
  std::stop_token stop;
  std::stop_token timeout;  ///< requested just before `stop`, and only when its time is up
};

/// Requesters take turns in each queue. Safe on any thread.
class WorkQueues {
 public:
  using Job = std::function<void(const Cancellation&)>;

  virtual ~WorkQueues() = default;

  /// False if the queue is full for this requester. What a job throws is logged. `then` runs once
  /// the job has given up its place, so that a client who has its answer finds that place free.
  /// It also runs if the job is dropped.
  virtual bool submit_for(const Requester& requester, Queue queue, Job job,
                          std::function<void()> then) = 0;
  /// For the server's own work.
  bool submit(Queue queue, Job job, std::function<void()> then = {}) {
    return submit_for({}, queue, std::move(job), std::move(then));
  }

  virtual bool is_full(Queue queue, const Requester& requester) const = 0;
  /// The jobs that run or wait.
  virtual int job_count(Queue queue) const = 0;
};

}  // namespace chartd::server
