#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/encoding.hpp"
#include "common/base/json_fields.hpp"
#include "common/findings/findings.hpp"
#include "common/findings/limits.hpp"
#include "common/package/extra/extra.hpp"
#include "common/package/extra/extra_repair.hpp"
#include "common/package/package.hpp"

namespace chartd {

inline constexpr std::string_view kExtraJsonName = "extra.json";

/// A larger extra.json is not read. All its shaders together may be as large again.
inline constexpr std::size_t kMaxExtraJsonBytes = 32 * kMiB;

/// What a file of the right shape can still get wrong.
struct ExtraFault {
  enum class Kind {
    bpm_not_positive,  ///< the chart's tempo is taken
    mixed_variable,    ///< its events are not all numbers, all pairs or all colours
    absent_line,       ///< of a video's `attach`
    shader_not_utf8,   ///< it is read as other text is
    shader_too_large,  ///< its effects are left out
  };

  Kind kind;
  std::string where;  ///< a JSON pointer, or a shader's file
};

/// A package's extra.json, from its text to its model.
struct ExtraFile {
  DecodedText decoded;
  std::optional<Detail> syntax_error;  ///< with one, all that follows is empty
  Json json;                           ///< after the repairs
  ExtraRepairs repairs;
  Extra model;
  std::vector<ExtraFault> faults;
};

/// Empty if the package has no extra.json, or one that is too large. Reads the shaders too.
/// Throws a Refusal if it nests too deeply.
std::optional<ExtraFile> read_extra_file(const Package& package, const Chart& chart,
                                         const Limits& limits);

}  // namespace chartd
