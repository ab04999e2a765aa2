#include "common/derive/player/column.hpp"

#include <bit>
#include <cmath>

namespace chartd {
namespace {

/// A number is a whole: its digits, and in the low four bits its decimals, or this for 8 raw bytes.
constexpr std::uint64_t kRawDouble = 15;
constexpr double kLargestDigits = 0x1p47;

/// The codes of a step. Known steps follow from kFirstKnown on.
constexpr std::uint64_t kNewStep = 0;
constexpr std::uint64_t kOutright = 1;
constexpr std::uint64_t kFirstKnown = 2;

}  // namespace

void Column::whole(std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) bytes_.push_back(static_cast<char>(value | 0x80));
  bytes_.push_back(static_cast<char>(value));
}

double Column::number(double value, double tolerance) {
  double scale = 1;
  for (std::uint64_t decimals = 0; decimals < kRawDouble; ++decimals, scale *= 10) {
    const double digits = std::round(value * scale);
    if (!(std::abs(digits) < kLargestDigits)) break;
    if (std::abs(digits / scale - value) > tolerance || (digits < 0) != (value < 0)) continue;
    const auto folded = static_cast<std::uint64_t>(digits < 0 ? -2 * digits - 1 : 2 * digits);
    whole(folded << 4 | decimals);
    return digits / scale;
  }
  whole(kRawDouble);
  const auto bits = std::bit_cast<std::uint64_t>(value);
  for (int shift = 0; shift < 64; shift += 8) bytes_.push_back(static_cast<char>(bits >> shift));
  return value;
}

void Column::text(std::string_view value) {
  whole(value.size());
  bytes_ += value;
}

double TimeSteps::write(Column& column, double from, double to) {
  const double step = to - from;
  const auto arrives = [&](double by, double within) { return std::abs(from + by - to) <= within; };
  if (const auto near = known_.lower_bound(step - kTolerance);
      near != known_.end() && arrives(near->first, kTolerance)) {
    column.whole(kFirstKnown + near->second);
    return from + near->first;
  }
  // From the far past, a step is too coarse to land on a time of the song.
  if (!arrives(step, kTolerance / 2)) {
    column.whole(kOutright);
    return spelt_.number(to);
  }
  column.whole(kNewStep);
  const double written = spelt_.number(step, kTolerance / 20);
  known_[written] = count_++;
  return from + written;
}

}  // namespace chartd
