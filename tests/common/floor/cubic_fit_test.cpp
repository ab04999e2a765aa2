#include "common/floor/cubic_fit.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace chartd {
namespace {

TEST(CubicFit, TellsThePiecesWidthsWithoutMakingThem) {
  const CubicFit fit{[](double time) { return std::exp(time); }, 1e-6};
  PiecewiseCubic pieces;
  ASSERT_TRUE(fit.append_to(pieces, 0.1, 7, 1000));
  ASSERT_GT(pieces.size(), 50);
  for (std::size_t i = 0; i + 1 < pieces.size(); ++i) {
    EXPECT_EQ(fit.width_at(0.1, 7, pieces.starts[i]), pieces.starts[i + 1] - pieces.starts[i]);
  }
}

TEST(CubicFit, AStopEndsItInTheMiddleOfARange) {
  const std::stop_source source;
  PiecewiseCubic pieces;
  const auto wave = [&](double time) {
    if (pieces.size() == 10) source.request_stop();
    return std::sin(time);
  };
  EXPECT_FALSE((CubicFit{wave, 1e-9, source.get_token()}.append_to(pieces, 0, 100, SIZE_MAX)));
  EXPECT_EQ(pieces.size(), 10);
}

}  // namespace
}  // namespace chartd
