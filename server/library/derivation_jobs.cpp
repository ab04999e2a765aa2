#include "server/library/derivation_jobs.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "common/base/stop.hpp"
#include "common/time/local_clock.hpp"
#include "server/runtime/failures.hpp"

namespace chartd::server {
namespace {

constexpr Micros kFailureLifetime = std::chrono::minutes(5);
constexpr std::size_t kMostRememberedFailures = 4096;

/// These lie in the chart, and cost much to find. The others lie in the server's present state.
bool would_repeat(ErrorCode code) {
  return code == ErrorCode::chart_past_limit || code == ErrorCode::sound_undecodable ||
         code == ErrorCode::package_unreadable;
}

}  // namespace

/// Never destroy one under the lock: that waits for its `on_leaving`, which takes the lock.
struct DerivationJobs::Waiter {
  Done done;
  std::optional<std::stop_callback<std::function<void()>>> on_leaving;
};

/// The lock guards all but `derivation` and `ended`.
struct DerivationJobs::Job {
  Derivation derivation;
  /// Requested once it is done or no longer wanted, which gives up its places in the queues.
  std::stop_source ended;
  bool has_started = false;
  std::set<std::pair<Queue, std::string>> places;  ///< a queue and a requester for each
  std::vector<std::shared_ptr<Waiter>> waiters;
};

Failure removed_meanwhile_failure() {
  return {
      .code = ErrorCode::chart_not_found,
      .message = {"The chart was removed while it was being read.", "谱面在读取期间被删除了。"}};
}

void DerivationJobs::request(Derivation derivation, const Requester& requester, Done done) {
  if (const auto known = known_result(derivation.key)) return done(*known);
  if (!derivation.input) return join(std::move(derivation), requester, std::move(done));

  Derivation input = *std::exchange(derivation.input, nullptr);
  input.queue = derivation.queue;
  request(std::move(input), requester,
          [this, derivation = std::move(derivation), requester,
           done = std::move(done)](const Outcome<Content>& made) {
            if (!made) return done(made);
            request(derivation, requester, done);
          });
}

void DerivationJobs::prepare(Derivation derivation, std::shared_ptr<const void> held) {
  request(std::move(derivation), {},
          [held = std::move(held)](const Outcome<Content>& /*result*/) {});
}

std::optional<Outcome<Content>> DerivationJobs::known_result(const DerivedKey& key) try {
  if (std::optional<Content> cached = library_.derived().open(key)) return std::move(*cached);
  const std::lock_guard lock(mutex_);
  const auto failed = failures_.find(key);
  if (failed == failures_.end() || local_now() >= failed->second.until) return std::nullopt;
  return Outcome<Content>(tl::unexpected(failed->second.failure));
} catch (const std::exception& failure) {
  return Outcome<Content>(tl::unexpected(failure_of(failure)));
}

// Each requester queues the job once. Otherwise a phone would wait behind all the other jobs of
// whoever asked first.
void DerivationJobs::join(Derivation derivation, const Requester& requester, Done done) {
  const Queue queue = derivation.queue;
  std::unique_lock lock(mutex_);
  const auto pending = jobs_.find(derivation.key);
  const std::shared_ptr<Job> job =
      pending != jobs_.end() ? pending->second
                             : std::make_shared<Job>(Job{.derivation = std::move(derivation)});
  if (!job->has_started && !job->places.contains({queue, requester.guest})) {
    const bool is_queued = queues_.submit_for(
        {.guest = requester.guest, .has_left = job->ended.get_token()}, queue,
        [this, job](const Cancellation& cancellation) { run(job, cancellation); }, {});
    if (is_queued) job->places.emplace(queue, requester.guest);
  }
  if (job->places.empty()) {
    lock.unlock();
    return done(tl::unexpected(queue_full_failure(queue)));
  }
  const auto waiter = std::make_shared<Waiter>();
  waiter->done = std::move(done);
  job->waiters.push_back(waiter);
  jobs_.emplace(job->derivation.key, job);
  lock.unlock();
  waiter->on_leaving.emplace(requester.has_left,
                             [this, joined = std::weak_ptr(job), left = waiter.get()] {
                               if (const auto alive = joined.lock()) leave(alive, left);
                             });
}

void DerivationJobs::leave(const std::shared_ptr<Job>& job, const Waiter* waiter) {
  std::unique_lock lock(mutex_);
  const auto found = std::ranges::find_if(
      job->waiters, [waiter](const auto& candidate) { return candidate.get() == waiter; });
  if (found == job->waiters.end()) return;
  const std::shared_ptr<Waiter> left = std::move(*found);
  job->waiters.erase(found);
  const bool was_last = job->waiters.empty();
  if (was_last) jobs_.erase(job->derivation.key);
  lock.unlock();
  if (was_last) job->ended.request_stop();
  left->done(tl::unexpected(requester_left_failure()));
}

void DerivationJobs::run(const std::shared_ptr<Job>& job, const Cancellation& cancellation) {
  {
    const std::lock_guard lock(mutex_);
    if (job->waiters.empty() || std::exchange(job->has_started, true)) return;
  }
  const Outcome<Content> result = build(job->derivation, cancellation);
  std::vector<std::shared_ptr<Waiter>> waiters;
  {
    const std::lock_guard lock(mutex_);
    // With no waiter left, the key may belong to a newer job, and a failure may be due to the stop.
    if (job->waiters.empty()) return;
    waiters.swap(job->waiters);
    jobs_.erase(job->derivation.key);
    if (!result && would_repeat(result.error().code)) remember(job->derivation.key, result.error());
  }
  job->ended.request_stop();
  for (const std::shared_ptr<Waiter>& waiter : waiters) waiter->done(result);
}

// A chart that is removed during the build makes it fail in any of many ways, or leaves a file
// that nothing owns. So that is checked afterwards, whatever the result.
Outcome<Content> DerivationJobs::build(const Derivation& derivation,
                                       const Cancellation& cancellation) try {
  try {
    throw_if_stopped(cancellation.stop);
    Outcome<Content> result = library_.derived().obtain(derivation, cancellation.stop);
    if (is_still_stored(derivation)) return result;
  } catch (const std::exception&) {
    if (is_still_stored(derivation)) throw;
  }
  library_.derived().remove(derivation.key.owner);
  return tl::unexpected(removed_meanwhile_failure());
} catch (const std::exception& failure) {
  return tl::unexpected(failure_of(failure, cancellation));
}

bool DerivationJobs::is_still_stored(const Derivation& derivation) {
  if (!derivation.other_chart.empty() && !library_.find(derivation.other_chart)) return false;
  const std::string& owner = derivation.key.owner;
  return library_.store().read([&](Database& db) {
    return catalogue::find(db, owner).has_value() ||
           catalogue::file_with_hash(db, owner).has_value();
  });
}

void DerivationJobs::remember(const DerivedKey& key, const Failure& failure) {
  if (failures_.size() >= kMostRememberedFailures) {
    failures_.erase(std::ranges::min_element(failures_, {},
                                             [](const auto& entry) { return entry.second.until; }));
  }
  failures_[key] = {.failure = failure, .until = local_now() + kFailureLifetime};
}

bool DerivationJobs::is_pending(const DerivedKey& key) const {
  const std::lock_guard lock(mutex_);
  return jobs_.contains(key);
}

void DerivationJobs::forget_failures() {
  const std::lock_guard lock(mutex_);
  failures_.clear();
}

}  // namespace chartd::server
