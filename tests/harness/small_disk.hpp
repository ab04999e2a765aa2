#pragma once

#include <filesystem>
#include <string>

#include "tests/harness/process.hpp"

namespace chartd::test {

/// A real file system of a few MiB, in a mount namespace that lasts as long as this object.
class SmallDisk {
 public:
  explicit SmallDisk(int mebibytes);

  /// False where the system allows no such namespace.
  bool is_mounted() const { return is_mounted_; }
  /// As the programs that wrapper() runs see it.
  const std::filesystem::path& path() const { return mount_point_.path(); }
  Words wrapper() const;

  /// Takes all the space that is left, as another program might.
  void fill();

 private:
  TempDir mount_point_;
  Process holder_;
  bool is_mounted_ = false;
  int filler_count_ = 0;
};

}  // namespace chartd::test
