#include "common/net/url.hpp"

#include <gmock/gmock.h>

namespace chartd {
namespace {

using testing::ElementsAre;
using testing::Pair;

TEST(ParseTarget, DecodesThePathAndTheQuery) {
  const Target target = parse_target("/files/a%2Fb/谱 面?q=a+b%26&strict").value();
  EXPECT_THAT(target.segments, ElementsAre("files", "a/b", "谱 面"));
  EXPECT_THAT(target.query, ElementsAre(Pair("q", "a b&"), Pair("strict", "")));
}

// A query rules out the short cut for plain paths.
TEST(ParseTarget, EveryShortPathSplitsTheSameWithAndWithoutAQuery) {
  std::vector<std::string> paths{"/"};
  for (std::size_t next = 0; paths[next].size() < 7; ++next) {
    for (const char letter : {'/', '.', 'a', ':'}) paths.push_back(paths[next] + letter);
  }
  const auto segments_of = [](const std::string& text) {
    const std::optional<Target> target = parse_target(text);
    return target ? std::optional(target->segments) : std::nullopt;
  };
  for (const std::string& path : paths)
    ASSERT_EQ(segments_of(path), segments_of(path + "?a")) << path;
}

}  // namespace
}  // namespace chartd
