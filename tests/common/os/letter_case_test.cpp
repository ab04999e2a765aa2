#include "common/os/letter_case.hpp"

#include <gtest/gtest.h>

namespace chartd::os {
namespace {

TEST(UpperCase, ChangesTheLettersOfEveryScriptAndNothingElse) {
  EXPECT_EQ(upper_case("lied é ночь ωμεγα 雨 🎵 1"), "LIED É НОЧЬ ΩΜΕΓΑ 雨 🎵 1");
  EXPECT_EQ(upper_case(""), "");
}

}  // namespace
}  // namespace chartd::os
