#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "common/chart/chart.hpp"
#include "common/floor/speed_model.hpp"
#include "common/package/extra/extra.hpp"

namespace chartd {

/// Changes with the layout of the table, together with client/web/src/table/read_table.ts.
inline constexpr int kPlayerTableVersion = 2;

/// What a package adds to its chart.
struct Staging {
  double offset_seconds = 0;  ///< the chart's and the package's together
  double aspect_ratio = 16.0 / 9;
  bool force_aspect_ratio = false;
  double line_length_factor = 1;  ///< on the length of the built-in line
  double background_dim = 0.6;
  Extra extra;
  /// The package's own name for a file that the chart names, or that name if there is none.
  std::function<std::string(const std::string&)> file_name = std::identity();
};

/// All that the web player needs to draw and judge a chart, with no format, BPM or easing left in
/// it. docs/player.md describes it. Empty if it would take over `max_pieces` cubics, or once `stop`
/// is requested.
std::optional<std::string> build_player_table(const Chart& chart, const Staging& staging,
                                              SpeedModelChoice choice, std::size_t max_pieces,
                                              const std::stop_token& stop = {});

}  // namespace chartd
