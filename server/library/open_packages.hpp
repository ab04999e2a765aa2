#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <string>

#include "common/package/package.hpp"

namespace chartd::server {

/// Keeps the packages that were read last open. Opening one reads its whole directory, which would
/// otherwise be done again for each of its textures. Safe on any thread.
class OpenPackages {
 public:
  struct Borrowed {
    std::string id;
    std::unique_ptr<Package> package;  ///< null if none was idle: the borrower then opens it
    std::uint64_t generation = 0;
  };

  Borrowed borrow(const std::string& id);
  void give_back(Borrowed borrowed);
  /// Call it when a stored package is replaced or removed. Borrowed ones are not taken back.
  void close_all();

 private:
  std::mutex mutex_;
  std::list<Borrowed> idle_;  ///< the most recently used first
  std::uint64_t generation_ = 0;
};

}  // namespace chartd::server
