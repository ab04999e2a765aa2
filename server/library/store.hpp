#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "server/library/database.hpp"

namespace chartd::server {

/// The format of the data folder that this version writes. It is SQLite's `user_version`.
inline constexpr int kDataFormat = 2;

/// The catalogue's file, safe on any thread. A reader never waits for the writer.
class Store {
 public:
  /// Makes the file or brings it up to kDataFormat. One of a later format is refused untouched.
  explicit Store(std::filesystem::path path);

  template <typename Work>
  auto read(Work work) {
    return work(*borrow_reader());
  }

  /// One transaction, which is on the disk when this returns. An exception undoes it.
  void write(const std::function<void(Database&)>& work);

  /// Moves what SQLite has logged into the catalogue's own file, and frees the log's space.
  void empty_log();

 private:
  using Reader = std::unique_ptr<Database, std::function<void(Database*)>>;
  Reader borrow_reader();

  std::filesystem::path path_;
  std::mutex writer_mutex_;
  Database writer_;
  std::mutex readers_mutex_;
  std::vector<std::unique_ptr<Database>> idle_readers_;
};

}  // namespace chartd::server
