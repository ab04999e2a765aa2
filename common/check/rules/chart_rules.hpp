#pragma once

#include <stop_token>

#include "common/check/inspection.hpp"
#include "common/check/rules/line_sight.hpp"
#include "common/check/rules/places.hpp"
#include "common/scene/stage.hpp"

namespace chartd {

/// Runs the rules that look at the chart's model. It needs the chart and the floors.
/// Throws Stopped once a stop is requested.
void check_chart(Inspection& inspection, const Thresholds& thresholds, const std::stop_token& stop);

/// What those rules work with.
struct RuleContext {
  const Inspection& inspection;
  const Chart& chart;
  const FloorTable& floors;
  const Thresholds& thresholds;
  const std::stop_token& stop;
  Places places;
  Stage stage;
  LineSight sight{chart, stage};
  Findings& findings;
};

/// A line's own fields: its bpmfactor, features, alpha and controls.
void check_line(RuleContext& context, std::size_t line);
/// What Phira needs of a line in each format, and where it draws one otherwise than RPE.
void check_line_in_phira(RuleContext& context, std::size_t line);
/// A line's event lists, each by itself.
void check_events(RuleContext& context, std::size_t line);
/// A line's speed events, and what they do to its notes.
void check_speeds(RuleContext& context, std::size_t line);
/// Each note by itself.
void check_notes(RuleContext& context);
/// Where and when real notes must be hit.
void check_hits(RuleContext& context);

}  // namespace chartd
