#pragma once

#include <functional>
#include <map>

#include "server/api/api.hpp"

namespace chartd::server {

/// The derived files that a job reads, where it cannot know beforehand which it will need.
class DerivedInputs {
 public:
  using Work =
      std::function<Response(const DerivedInputs& inputs, const Cancellation& cancellation)>;

  /// Runs `work` on the queue. When it opens a file that is not cached, it is broken off, and run
  /// again once the file has been made. No thread waits meanwhile.
  static Response run(Api& api, Queue queue, Work work);

  /// The file, or why it cannot be made. It throws to break the work off.
  Outcome<Content> open(const Derivation& derivation) const;

 private:
  DerivedInputs(Api& api, Queue queue, Work work)
      : api_(api), queue_(queue), work_(std::move(work)) {}

  static Response attempt(const std::shared_ptr<DerivedInputs>& self);
  static Response attempt_after(const std::shared_ptr<DerivedInputs>& self, Derivation missing);

  Api& api_;
  Queue queue_;
  Work work_;
  std::map<DerivedKey, Outcome<Content>> awaited_;  ///< the cache may drop them again
};

}  // namespace chartd::server
