#include "common/chart/tempo_map.hpp"

#include <gtest/gtest.h>

namespace chartd {
namespace {

TEST(TempoMap, SortsChangesAndStartsAtTheFirst) {
  const TempoMap tempo({{6, 60}, {2, 120}});
  for (const auto& [beat, seconds] : {std::pair{0.0, -1.0}, {2, 0}, {6, 2}, {7, 3}}) {
    EXPECT_DOUBLE_EQ(tempo.seconds_at(beat), seconds);
    EXPECT_DOUBLE_EQ(tempo.beat_at(seconds), beat);
  }
}

TEST(TempoMap, BeatsAreShownAsInRpe) {
  EXPECT_EQ(format_beat(12.25), "12:1/4");
  EXPECT_EQ(format_beat(300 + 47.0 / 48), "300:47/48");
  EXPECT_EQ(format_beat(-0.5), "-1:1/2");
  EXPECT_EQ(format_beat(3 - 1e-12), "3:0/1");
}

}  // namespace
}  // namespace chartd
