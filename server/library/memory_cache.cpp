#include "server/library/memory_cache.hpp"

#include <algorithm>
#include <utility>

namespace chartd::server {

struct MemoryCache::Buffer {
  explicit Buffer(std::shared_ptr<std::atomic<std::int64_t>> total)
      : used_bytes(std::move(total)) {}
  ~Buffer() { *used_bytes -= std::ssize(bytes); }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;

  std::shared_ptr<std::atomic<std::int64_t>> used_bytes;
  std::string bytes;
};

std::shared_ptr<MemoryCache::Buffer> MemoryCache::new_buffer() const {
  return std::make_shared<Buffer>(used_bytes_);
}

bool MemoryCache::append(Buffer& buffer, std::string_view bytes) {
  const std::lock_guard lock(mutex_);
  while (*used_bytes_ + std::ssize(bytes) > max_bytes_) {
    if (entries_.empty()) return false;
    entries_.pop_back();
  }
  buffer.bytes.append(bytes);
  *used_bytes_ += std::ssize(bytes);
  return true;
}

Content MemoryCache::keep(const DerivedKey& key, const std::shared_ptr<Buffer>& buffer) {
  // The pointer to the bytes keeps the whole buffer alive.
  Content content(std::shared_ptr<const std::string>(buffer, &buffer->bytes));
  const std::lock_guard lock(mutex_);
  entries_.push_front({.key = key, .content = content});
  return content;
}

std::optional<Content> MemoryCache::find(const DerivedKey& key) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find(entries_, key, &Entry::key);
  if (found == entries_.end()) return std::nullopt;
  entries_.splice(entries_.begin(), entries_, found);
  return found->content;
}

void MemoryCache::remove(const std::string& owner) {
  const std::lock_guard lock(mutex_);
  entries_.remove_if([&](const Entry& entry) { return entry.key.owner == owner; });
}

void MemoryCache::clear() {
  const std::lock_guard lock(mutex_);
  entries_.clear();
}

}  // namespace chartd::server
