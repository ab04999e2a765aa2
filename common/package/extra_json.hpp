#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/findings/findings.hpp"
#include "common/findings/limits.hpp"

namespace chartd {

inline constexpr std::string_view kExtraJsonName = "extra.json";

/// A larger extra.json is not read.
inline constexpr std::size_t kMaxExtraJsonBytes = 32 * kMiB;

/// What Phira's extra.json asks for.
struct ExtraJson {
  struct Reference {
    std::string name;        ///< for a shader, without the slash that marks it as the package's own
    bool is_shader = false;  ///< else a video
    std::string pointer;
    std::size_t offset = 0;  ///< of its JSON string, in the UTF-8 text
    std::size_t size = 0;
  };

  bool draws_something = false;
  bool has_shaders = false;           ///< the package's own, or Phira's
  std::vector<Reference> references;  ///< in the text's order
  std::vector<Detail> faults;         ///< each stops Phira
  std::optional<Detail> encoding_hint;
};

/// Takes bytes in any encoding. Throws a Refusal if it nests too deeply.
ExtraJson read_extra_json(std::string bytes, const std::string& file, std::int64_t max_depth);

}  // namespace chartd
