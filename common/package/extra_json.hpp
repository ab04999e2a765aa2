#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/check/findings.hpp"

namespace chartd {

inline constexpr std::string_view kExtraJsonName = "extra.json";

/// A larger extra.json is not read.
inline constexpr std::size_t kMaxExtraJsonBytes = 32 * 1024 * 1024;

/// What Phira's extra.json asks for.
struct ExtraJson {
  struct Reference {
    std::string name;
    std::string pointer;
  };

  bool has_effects = false;
  std::vector<Reference> shaders;  ///< the package's own, without their leading slash
  std::vector<Reference> videos;
  std::vector<Detail> faults;  ///< each stops Phira
};

/// Takes bytes in any encoding. Throws a Refusal if it nests too deeply.
ExtraJson read_extra_json(std::string bytes, const std::string& file, std::int64_t max_depth);

}  // namespace chartd
