#include "common/os/path.hpp"

namespace chartd::os {

std::filesystem::path folder_of(const std::filesystem::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

}  // namespace chartd::os
