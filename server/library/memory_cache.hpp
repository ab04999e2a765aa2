#pragma once

#include <atomic>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "common/base/content.hpp"
#include "server/library/derivation.hpp"

namespace chartd::server {

/// Holds the derived files that a full disk has no room for. Its limit also covers files that are
/// still being made, and evicted ones that are still being sent. Safe on any thread.
class MemoryCache {
 public:
  /// Counts against the limit for as long as it lives.
  struct Buffer;

  explicit MemoryCache(std::int64_t max_bytes) : max_bytes_(max_bytes) {}

  std::shared_ptr<Buffer> new_buffer() const;
  /// Evicts the least recently used files if need be. False if the bytes still do not fit.
  bool append(Buffer& buffer, std::string_view bytes);
  Content keep(const DerivedKey& key, const std::shared_ptr<Buffer>& buffer);

  std::optional<Content> find(const DerivedKey& key);
  void remove(const std::string& owner);
  void clear();

 private:
  struct Entry {
    DerivedKey key;
    Content content;
  };

  std::int64_t max_bytes_;
  std::shared_ptr<std::atomic<std::int64_t>> used_bytes_ =
      std::make_shared<std::atomic<std::int64_t>>();
  std::mutex mutex_;
  std::list<Entry> entries_;  ///< the most recently used first
};

}  // namespace chartd::server
