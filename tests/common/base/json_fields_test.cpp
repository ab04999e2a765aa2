#include "common/base/json_fields.hpp"

#include <gmock/gmock.h>

namespace chartd {
namespace {

std::string nested(std::size_t depth) {
  return "{\"a\":" + std::string(depth - 1, '[') + std::string(depth - 1, ']') + "}";
}

TEST(ParseObject, TakesSixtyFourLevelsAndNoMore) {
  EXPECT_TRUE(parse_object(nested(64)));
  EXPECT_THAT(parse_object(nested(65)).error().english, testing::HasSubstr("nested"));
}

TEST(ParseObject, BracketsInTextAreNoLevels) {
  const std::string brackets(100, '[');
  EXPECT_TRUE(parse_object(dump({{"a", brackets}, {"b", "\"" + brackets}})));
  EXPECT_FALSE(parse_object(R"({"text":"\\","deep":)" + nested(64) + "}"));
}

// Work that grew with the square of the list would take a quarter of an hour.
TEST(ParseObject, ReadsAVeryLongListOfObjects) {
  constexpr std::size_t kCount = 1'500'000;
  std::string text = "{\"a\":[{}";
  for (std::size_t i = 1; i < kCount; ++i) text += ",{}";
  EXPECT_EQ(parse_object(text + "]}").value().at("a").size(), kCount);
}

}  // namespace
}  // namespace chartd
