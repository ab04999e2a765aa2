#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <utility>

namespace chartd::server {

/// What one requester may have of a queue.
struct QueueShare {
  int most_running = 1;
  std::int64_t most_jobs = 1;  ///< running or waiting
};

struct QueueLimits {
  QueueShare host;
  QueueShare guest;
  /// Of all guests together. The host's jobs do not count, so no guest can take their places.
  std::int64_t most_guest_jobs = 1;
};

/// Decides which job runs next: requesters take turns, and each one's jobs keep their order. A
/// requester is named by a guest's address, or by "" for the host. It has no thread and no lock.
template <typename Job>
class FairQueue {
 public:
  explicit FairQueue(const QueueLimits& limits) : limits_(limits) {}

  bool is_full(const std::string& guest) const {
    if (jobs_of(guest) >= share_of(guest).most_jobs) return true;
    return !guest.empty() && job_count_ - jobs_of("") >= limits_.most_guest_jobs;
  }

  std::int64_t job_count() const { return job_count_; }

  /// Takes the job even if the queue is full.
  void push(const std::string& guest, Job job) {
    const auto [entry, is_new] = requesters_.try_emplace(guest);
    if (is_new) entry->second.turn = next_turn_++;
    entry->second.waiting.push_back(std::move(job));
    ++job_count_;
  }

  /// The job whose turn it is, if any may run now. It counts as running until finish().
  std::optional<Job> start_next() {
    Jobs* next = nullptr;
    for (auto& [guest, jobs] : requesters_) {
      if (jobs.waiting.empty() || jobs.running >= share_of(guest).most_running) continue;
      if (next == nullptr || jobs.turn < next->turn) next = &jobs;
    }
    if (next == nullptr) return std::nullopt;
    std::optional<Job> job = std::move(next->waiting.front());
    next->waiting.pop_front();
    ++next->running;
    next->turn = next_turn_++;
    return job;
  }

  /// Sends the requester to the back of the line.
  void finish(const std::string& guest) {
    Jobs& jobs = requesters_.at(guest);
    --jobs.running;
    jobs.turn = next_turn_++;
    count_one_less(guest);
  }

  /// Takes out the requester's first waiting job that matches.
  template <typename Matches>
  std::optional<Job> withdraw(const std::string& guest, const Matches& matches) {
    const auto entry = requesters_.find(guest);
    if (entry == requesters_.end()) return std::nullopt;
    std::deque<Job>& waiting = entry->second.waiting;
    const auto found = std::ranges::find_if(waiting, matches);
    if (found == waiting.end()) return std::nullopt;
    std::optional<Job> job = std::move(*found);
    waiting.erase(found);
    count_one_less(guest);
    return job;
  }

 private:
  struct Jobs {
    std::deque<Job> waiting;
    int running = 0;
    std::uint64_t turn = 0;  ///< the lowest goes first
  };

  const QueueShare& share_of(const std::string& guest) const {
    return guest.empty() ? limits_.host : limits_.guest;
  }

  std::int64_t jobs_of(const std::string& guest) const {
    const auto entry = requesters_.find(guest);
    if (entry == requesters_.end()) return 0;
    return std::ssize(entry->second.waiting) + entry->second.running;
  }

  void count_one_less(const std::string& guest) {
    --job_count_;
    if (jobs_of(guest) == 0) requesters_.erase(guest);
  }

  QueueLimits limits_;
  std::map<std::string, Jobs> requesters_;
  std::int64_t job_count_ = 0;
  std::uint64_t next_turn_ = 0;
};

}  // namespace chartd::server
