#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "common/base/content.hpp"
#include "common/time/instants.hpp"
#include "server/library/derivation.hpp"
#include "server/library/library.hpp"
#include "server/runtime/work_queues.hpp"

namespace chartd::server {

/// Makes derived files on the work queues. All who want one file share one job, and hold no thread
/// while they wait. Safe on any thread. Join the queues' threads before it is destroyed.
class DerivationJobs {
 public:
  /// It is called once, on any thread, maybe before request() returns. It must not block or throw.
  using Done = std::function<void(const Outcome<Content>&)>;

  DerivationJobs(Library& library, WorkQueues& queues) : library_(library), queues_(queues) {}

  /// The job runs at the first turn that any of its requesters gets, and is dropped once they have
  /// all left. A failure that would only repeat is remembered for some minutes.
  void request(Derivation derivation, const Requester& requester, Done done);

  /// Makes the file for whoever will ask for it. A failure is told to them. `held` is kept alive
  /// until the file is made.
  void prepare(Derivation derivation, std::shared_ptr<const void> held = {});

  /// Whether the file is being made, or waits for its turn.
  bool is_pending(const DerivedKey& key) const;

  /// For when a package has arrived, which may have mended a damaged one.
  void forget_failures();

 private:
  struct Waiter;
  struct Job;
  struct RememberedFailure {
    Failure failure;
    LocalTime until;
  };

  std::optional<Outcome<Content>> known_result(const DerivedKey& key);
  void join(Derivation derivation, const Requester& requester, Done done);
  void leave(const std::shared_ptr<Job>& job, const Waiter* waiter);
  void run(const std::shared_ptr<Job>& job, const Cancellation& cancellation);
  Outcome<Content> build(const Derivation& derivation, const Cancellation& cancellation);
  bool is_still_stored(const Derivation& derivation);
  void remember(const DerivedKey& key, const Failure& failure);

  Library& library_;
  WorkQueues& queues_;

  mutable std::mutex mutex_;
  std::map<DerivedKey, std::shared_ptr<Job>> jobs_;  ///< those that have a waiter
  std::map<DerivedKey, RememberedFailure> failures_;
};

/// For work that a chart's removal has overtaken.
Failure removed_meanwhile_failure();

}  // namespace chartd::server
