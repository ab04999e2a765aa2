#pragma once

#include <cstddef>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "common/chart/chart.hpp"
#include "common/floor/line_floor.hpp"
#include "common/floor/piecewise_cubic.hpp"
#include "common/floor/speed_model.hpp"

namespace chartd {

/// A table is within this, plus 1e-12 × |floor|, of the exact floor. It is 0.012 px.
inline constexpr double kFloorMaxError = 1e-4;

/// The exact floors of a line's notes, in the file's order.
struct NoteFloors {
  std::vector<double> time;
  std::vector<double> end_time;
  std::vector<double> floor;
  std::vector<double> end_floor;
};

struct LineTable {
  SpeedModel model = SpeedModel::derivative;
  PiecewiseCubic floor;
  NoteFloors notes;
};

/// Lets a client place notes without knowing any easing or BPM.
struct FloorTable {
  SpeedModel model = SpeedModel::derivative;  ///< the chart's; a line may have its own
  std::vector<LineTable> lines;
};

/// Empty if it would take over `max_pieces` pieces, or once `stop` is requested.
std::optional<PiecewiseCubic> tabulate(const LineFloor& floor, std::size_t max_pieces,
                                       const std::stop_token& stop = {});

/// As tabulate(), with `max_pieces` for all lines together. For a table of over 30,000 fitted
/// pieces, an estimate good to a few percent may refuse it.
std::optional<FloorTable> build_floor_table(const Chart& chart, SpeedModelChoice choice,
                                            std::size_t max_pieces,
                                            const std::stop_token& stop = {});

/// The table as `/api/v1/charts/ID/floor` serves it. Numbers read back to the same bits.
std::string floor_table_json(const FloorTable& table, std::optional<std::size_t> only_line = {});

/// Empty if the text is not a floor table of format 1.
std::optional<FloorTable> parse_floor_table(std::string_view json);

}  // namespace chartd
