#include "tests/harness/small_disk.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace chartd::test {

SmallDisk::SmallDisk(int mebibytes)
    : holder_({"unshare", "-rm", "sh", "-c",
               R"(mount -t tmpfs -o size="$1"m none "$0" && echo mounted && exec sleep 3600)",
               path(), std::to_string(mebibytes)}) {
  eventually([this] { return !holder_.output().empty() || !holder_.is_running(); });
  is_mounted_ = !holder_.output().empty();
}

Words SmallDisk::wrapper() const {
  return {"nsenter", "--target", std::to_string(holder_.id()),
          "--user",  "--mount",  "--preserve-credentials"};
}

void SmallDisk::fill() {
  const std::string filler = path() / fmt::format("filler-{}", ++filler_count_);
  const Outcome outcome = run(wrapper() + Words{"dd", "if=/dev/zero", "bs=4k", "of=" + filler});
  if (outcome.errors.find("No space left") == std::string::npos) {
    throw std::runtime_error("the disk did not fill: " + outcome.errors);
  }
}

}  // namespace chartd::test
