#include "server/library/search.hpp"

#include <gtest/gtest.h>

namespace chartd::server {
namespace {

TEST(Search, FindsEveryWordInAnyOrder) {
  EXPECT_TRUE(Search("rain  night").matches("Night Rain IN 12"));
  EXPECT_TRUE(Search("").matches("Night Rain"));
  EXPECT_FALSE(Search("rain day").matches("Night Rain"));
}

TEST(Search, IgnoresTheWidthOfSpacesAndLetters) {
  EXPECT_TRUE(Search("雨　夜").matches("夜の雨"));
  EXPECT_TRUE(Search("（ｒｅｍｉｘ）").matches("Rain (Remix)"));
  EXPECT_TRUE(Search("rain!").matches("ＲＡＩＮ！"));
}

TEST(Search, IgnoresCaseOutsideAscii) {
  EXPECT_TRUE(Search("ÉTOILE ночь").matches("étoile НОЧЬ"));
  EXPECT_FALSE(Search("ÉTOILE день").matches("étoile НОЧЬ"));
}

TEST(Search, TakesAnyBytesAsPlainText) {
  EXPECT_FALSE(Search("\xFF").matches("Rain"));
  EXPECT_FALSE(Search("%").matches("Rain"));
  EXPECT_TRUE(Search("rain").matches("\xFFRain"));
}

}  // namespace
}  // namespace chartd::server
