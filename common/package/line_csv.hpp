#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/chart/chart.hpp"
#include "common/findings/findings.hpp"
#include "common/package/package.hpp"

// line.csv gives judge lines their textures, since PEC and official charts cannot.

namespace chartd {

/// What one row does to its line.
struct LineTexture {
  std::size_t line = 0;
  std::string picture;  ///< the file's exact name
  double scale_x = 1;
  double scale_y = 1;
  bool is_dimmed = false;  ///< as much as the cover
  std::size_t text_line = 0;
};

struct LineCsv {
  std::string name;  ///< empty if the package has none that is read
  std::vector<LineTexture> textures;
  std::vector<Detail> faults;  ///< rows and cells that are ignored
  /// The cells that name a file of the package, in any row and column.
  std::vector<std::string> named_files;
  std::optional<Detail> encoding_hint;
};

/// Takes the rows for the chart in the file `chart_name`.
LineCsv read_line_csv(const Package& package, const Chart& chart, const std::string& chart_name);

/// Sets the lines' textures. A line keeps the scale and colour events that it has.
void apply_line_textures(std::span<const LineTexture> textures, double background_dim,
                         Chart& chart);

}  // namespace chartd
