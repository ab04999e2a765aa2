#pragma once

#include <mutex>
#include <system_error>

#include "common/os/file_error.hpp"
#include "server/library/data_folder.hpp"

namespace chartd::server {

/// A file that only takes up space. Even a removal must first write to the catalogue, and so must a
/// start. On a full disk they get this space. Safe on any thread.
class SpaceReserve {
 public:
  explicit SpaceReserve(const DataFolder& folder) : folder_(folder) {}

  /// Takes its space, or as much of it as there is.
  void fill() noexcept;
  /// Gives up its space, and that of the cache.
  void release();

  /// Runs `work`. If the disk is full, runs `on_full_disk` instead, with the space released.
  template <typename Work, typename Fallback>
  auto spend_if_needed(const Work& work, const Fallback& on_full_disk) {
    try {
      return work();
    } catch (const std::system_error& failure) {
      if (!os::is_out_of_space(failure.code())) throw;
    }
    const Released released(*this);
    return on_full_disk();
  }
  template <typename Work>
  auto spend_if_needed(const Work& work) {
    return spend_if_needed(work, work);
  }

 private:
  class Released {
   public:
    explicit Released(SpaceReserve& reserve) : reserve_(reserve) { reserve_.release(); }
    ~Released() { reserve_.fill(); }
    Released(const Released&) = delete;
    Released& operator=(const Released&) = delete;

   private:
    SpaceReserve& reserve_;
  };

  const DataFolder& folder_;
  std::mutex mutex_;
};

}  // namespace chartd::server
