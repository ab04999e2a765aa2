#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

namespace chartd::server {

/// An even sample of hits, for a plot. It keeps those with the lowest hashes, so it does not depend
/// on their order, and a new hit replaces at most one.
class HitSample {
 public:
  static constexpr std::size_t kMostHits = 4000;

  struct Hit {
    std::uint64_t hash = 0;  ///< of what names the result
    double position = 0;
    double error_ms = 0;
    std::size_t person = 0;  ///< a Person's number
  };

  void add(const Hit& hit) {
    ++total_;
    if (heap_.size() == kMostHits) {
      if (hit.hash >= heap_.front().hash) return;
      std::ranges::pop_heap(heap_, {}, &Hit::hash);
      heap_.pop_back();
    }
    heap_.push_back(hit);
    std::ranges::push_heap(heap_, {}, &Hit::hash);
  }

  std::int64_t total() const { return total_; }

  std::vector<Hit> by_position() const {
    std::vector<Hit> hits = heap_;
    std::ranges::sort(hits, {}, [](const Hit& hit) { return std::tie(hit.position, hit.hash); });
    return hits;
  }

 private:
  std::vector<Hit> heap_;
  std::int64_t total_ = 0;
};

}  // namespace chartd::server
