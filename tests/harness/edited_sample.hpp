#pragma once

#include <string>

#include "common/base/json_fields.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::test {

/// A Sample whose chart is edited between uploads. Note n of its line is at n / 2 + 1 seconds.
struct EditedSample {
  explicit EditedSample(Sample start);

  /// A line with no notes, which stands somewhere else.
  void insert_line_at_front();
  /// Those of the line that it began with.
  Json& notes() { return chart["judgeLineList"].back()["notes"]; }

  std::string package() const;

  Sample sample;
  Json chart;
};

}  // namespace chartd::test
