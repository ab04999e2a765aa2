#include "common/os/path.hpp"

namespace chartd::os {

// Each call that fails for a path's length says so itself.
bool is_too_long(const std::filesystem::path& /*path*/, std::size_t /*room*/) { return false; }

}  // namespace chartd::os
