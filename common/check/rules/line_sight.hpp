#pragma once

#include <cstdint>
#include <vector>

#include "common/scene/stage.hpp"

namespace chartd {

/// Tells whether a player sees anything of a line early in the chart.
class LineSight {
 public:
  LineSight(const Chart& chart, Stage& stage) : chart_(chart), stage_(stage) {}

  /// Whether the line, one of its notes, or a line that it carries may show between the chart's
  /// start and `time`. Where it cannot tell, it says yes.
  bool may_show_before(std::uint32_t line, double time);

 private:
  bool may_show_itself(std::uint32_t line, double time);

  const Chart& chart_;
  Stage& stage_;
  std::vector<std::vector<std::uint32_t>> children_;  ///< by line; filled on the first call
};

}  // namespace chartd
