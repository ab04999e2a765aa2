#pragma once

#include <cstdint>
#include <vector>

#include "common/chart/chart.hpp"

namespace chartd::test {

/// A chart that is edited at random, inside a property. Each note's `origin` says which note it is:
/// no two have had the same. Notes come from a small set, so that equal ones are common.
class EditedChart {
 public:
  /// Lines all have RPE's default name and events. Each may have an event of its own besides.
  enum class Lines { distinct, alike };

  explicit EditedChart(Lines lines);

  const Chart& chart() const { return chart_; }

  /// Inserts, removes or reorders lines or notes, changes a note, or changes the offset.
  void edit();

 private:
  Line any_line();
  /// Its line has never had an equal one, which nothing could tell from it.
  void add_note(Line& line);

  Lines lines_;
  Chart chart_;
  std::uint32_t last_origin_ = 0;
  std::vector<std::vector<int>> used_notes_;  ///< by the `origin` of a line's layer
};

}  // namespace chartd::test
