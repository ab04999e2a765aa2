#pragma once

#include <functional>
#include <stop_token>

namespace chartd::server {

/// Where work that must not hold up the HTTP thread runs.
enum class Lane {
  validation,  ///< the worker pool, with a bounded queue and a time limit
  derivation,  ///< makes cached files; apart, so that a flood of validations starves no player
  disk,        ///< one thread, in order: changes to the catalogue
  rooms,       ///< the one thread that may touch rooms; nothing here may block
};

class Lanes {
 public:
  using Job = std::function<void(const std::stop_token&)>;

  virtual ~Lanes() = default;

  /// False if the lane's queue is full. What a job throws is logged. `then` runs once the job has
  /// given up its place, so that a client who has its answer finds that place free.
  virtual bool submit(Lane lane, Job job, std::function<void()> then = {}) = 0;
  virtual bool is_full(Lane lane) const = 0;
  /// The jobs that run or wait.
  virtual int load(Lane lane) const = 0;
};

}  // namespace chartd::server
