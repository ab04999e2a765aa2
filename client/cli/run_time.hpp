#pragma once

#include <optional>

#include "client/cli/command.hpp"
#include "common/base/user_error.hpp"
#include "common/time/instants.hpp"

namespace chartd::cli {

/// The --seconds of a command that otherwise runs until it is interrupted.
class RunTime {
 public:
  /// It points into this object.
  Argument argument() {
    return {.flags = {"--seconds"},
            .value = "N",
            .help = {"How long to run; by default until interrupted.",
                     "运行多少秒；默认一直运行到被中断。"},
            .target = &seconds_};
  }

  void throw_if_invalid() const {
    if (seconds_ && *seconds_ <= 0)
      throw UserError({"--seconds must be above 0", "--seconds 必须大于 0"});
  }

  bool is_over(Micros elapsed) const { return seconds_ && to_seconds(elapsed) >= *seconds_; }

 private:
  std::optional<double> seconds_;
};

}  // namespace chartd::cli
