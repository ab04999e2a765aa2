#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/json_fields.hpp"
#include "common/chart/chart.hpp"
#include "common/derive/diff/line_match.hpp"

namespace chartd {

enum class ChangeKind { added, removed, changed };

/// For something that differs, and so is in at least one of two revisions.
constexpr ChangeKind change_kind(bool is_in_earlier, bool is_in_later) {
  if (is_in_earlier && is_in_later) return ChangeKind::changed;
  return is_in_later ? ChangeKind::added : ChangeKind::removed;
}

constexpr std::string_view to_string(ChangeKind kind) {
  if (kind == ChangeKind::changed) return "changed";
  return kind == ChangeKind::added ? "added" : "removed";
}

/// One thing that differs between two charts. Within a line, notes and events are matched by
/// their start beat, so the order in the file does not matter.
struct ChartChange {
  std::string_view kind;  ///< note, line, bpm, offset, info, or RPE's name of an event list
  std::optional<std::size_t> line;       ///< in the later chart, unless only the earlier has it
  std::optional<std::size_t> from_line;  ///< in the earlier chart
  std::optional<std::size_t> layer;
  std::optional<double> beat;
  std::optional<double> seconds;  ///< chart time, in the chart that has it, the newer if both do
  /// Under RPE's keys. One is null if it was added or removed; else they hold what differs.
  Json before;
  Json after;

  ChangeKind change() const { return change_kind(!before.is_null(), !after.is_null()); }
};

struct ChartDiff {
  std::size_t added = 0;
  std::size_t removed = 0;
  std::size_t changed = 0;
  std::vector<ChartChange> changes;  ///< the first `max_listed`, by line

  std::size_t omitted() const { return added + removed + changed - changes.size(); }
};

/// Pairs lines by their index. Each note and event of an added or removed line is a change.
ChartDiff diff_charts(const Chart& before, const Chart& after, std::size_t max_listed);

/// Pairs lines as `lines` says. An added or removed line is one change, which counts its `notes`
/// and `events`. The two `info` objects are compared too.
struct ContentComparison {
  const LineMatch& lines;
  Json info_before;
  Json info_after;
};
ChartDiff diff_charts(const Chart& before, const Chart& after, const ContentComparison& by_content,
                      std::size_t max_listed);

}  // namespace chartd
