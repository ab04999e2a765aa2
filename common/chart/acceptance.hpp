#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "common/chart/json/shape.hpp"
#include "common/findings/findings.hpp"

namespace chartd {

inline constexpr std::size_t kMaxPecArguments = 6;

struct PecCommandShape {
  std::string_view name;
  /// An integer's shape, or null for an argument that may be any number.
  std::array<const Shape*, kMaxPecArguments> arguments{};
};

/// What Phira takes of each chart format. The readers know none of it: they are lenient, and hold
/// what they read against this as they go. common/check/phira has the data.
struct Acceptance {
  const Shape& rpe;
  const Shape& official;
  std::span<const PecCommandShape> pec;  ///< the commands that have an integer
  /// Of the rules that the readers report of their own accord, those that break Phira.
  std::span<const Rule> breaking_rules;

  Breaks breaks(Rule rule) const {
    return breaks_phira_if(std::ranges::count(breaking_rules, rule) > 0);
  }
};

}  // namespace chartd
