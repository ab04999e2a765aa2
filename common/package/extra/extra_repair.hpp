#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "common/base/json_fields.hpp"
#include "common/chart/tempo_map.hpp"
#include "common/package/package.hpp"

namespace chartd {

/// A file that extra.json names.
struct ExtraReference {
  std::string name;        ///< as written, but for the slash before a shader's
  bool is_shader = false;  ///< else a video
  std::string pointer;
};

struct ExtraRepairs {
  std::size_t values = 0;  ///< corrected, filled in or removed
  std::size_t names = 0;   ///< of files, which were spelled inexactly
  bool took_chart_tempo = false;
  std::vector<ExtraReference> references;  ///< shaders first, each in the file's order
};

/// Rewrites each value of an extra.json whose meaning is clear into the form that all players
/// read, and leaves the others as they are. This is all the leniency that the file gets: the
/// model is read from the result, and fix writes it.
ExtraRepairs repair_extra(Json& root, const Package& package, const TempoMap& chart_tempo);

}  // namespace chartd
