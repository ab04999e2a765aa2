#pragma once

#include <cstdint>

#include "common/base/language.hpp"

namespace chartd {

/// Why a file was not decoded completely.
struct DecodeFault {
  enum class Kind : std::uint8_t {
    damaged,
    too_large,    ///< past the limit that the caller gave
    unsupported,  ///< in a format that no decoder here reads
  };

  Kind kind = Kind::damaged;
  Text reason;  ///< a clause, such as "the data ends early"; empty if it is unsupported
};

}  // namespace chartd
