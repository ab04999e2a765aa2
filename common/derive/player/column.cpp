#include "common/derive/player/column.hpp"

#include <bit>
#include <cmath>

namespace chartd {
namespace {

/// A number is written as one integer: its digits, then its count of decimals in the low bits.
constexpr int kDecimalsBits = 4;
/// In place of the count of decimals, it means that the 8 bytes of a double follow.
constexpr std::uint64_t kRawDouble = 15;
constexpr double kLargestDigits = 0x1p47;

/// The codes of a step. Known steps follow from kFirstKnown on.
constexpr std::uint64_t kNewStep = 0;
constexpr std::uint64_t kAbsoluteTime = 1;
constexpr std::uint64_t kFirstKnown = 2;

}  // namespace

void Column::integer(std::uint64_t value) {
  constexpr int kBitsPerByte = 7;
  constexpr std::uint64_t kMoreFollows = 0x80;
  for (; value >= kMoreFollows; value >>= kBitsPerByte) {
    bytes_.push_back(static_cast<char>(value | kMoreFollows));
  }
  bytes_.push_back(static_cast<char>(value));
}

double Column::number(double value, double tolerance) {
  double scale = 1;
  for (std::uint64_t decimals = 0; decimals < kRawDouble; ++decimals, scale *= 10) {
    const double digits = std::round(value * scale);
    if (!(std::abs(digits) < kLargestDigits)) break;
    if (std::abs(digits / scale - value) > tolerance || (digits < 0) != (value < 0)) continue;
    // Zigzag encoding keeps the sign in the lowest bit.
    const auto zigzag = static_cast<std::uint64_t>(digits < 0 ? -2 * digits - 1 : 2 * digits);
    integer(zigzag << kDecimalsBits | decimals);
    return digits / scale;
  }
  integer(kRawDouble);
  const auto bits = std::bit_cast<std::uint64_t>(value);
  for (int shift = 0; shift < 64; shift += 8) bytes_.push_back(static_cast<char>(bits >> shift));
  return value;
}

void Column::text(std::string_view value) {
  integer(value.size());
  bytes_ += value;
}

double TimeSteps::write(Column& column, double from, double to) {
  const double step = to - from;
  const auto arrives = [&](double by, double within) { return std::abs(from + by - to) <= within; };
  if (const auto closest = known_.lower_bound(step - kTolerance);
      closest != known_.end() && arrives(closest->first, kTolerance)) {
    column.integer(kFirstKnown + closest->second);
    return from + closest->first;
  }
  // A huge step, as from an event in the far past, has too little precision to reach `to`.
  if (!arrives(step, kTolerance / 2)) {
    column.integer(kAbsoluteTime);
    return literals_.number(to);
  }
  // A step that will be used again is kept well inside the tolerance.
  constexpr double kNewStepTolerance = kTolerance / 20;
  column.integer(kNewStep);
  const double written = literals_.number(step, kNewStepTolerance);
  known_[written] = count_++;
  return from + written;
}

}  // namespace chartd
