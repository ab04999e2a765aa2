#include "common/base/arguments.hpp"

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "common/base/split_flags.hpp"

namespace chartd::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ParseArguments : public testing::Test {
 protected:
  Arguments parse(std::vector<std::string> words,
                  os::System system = os::System::linux_system) const {
    words.insert(words.begin(), "tool");
    return parse_arguments(usage_, words, split_flags, system);
  }

  std::string problem_in(const std::vector<std::string>& words,
                         os::System system = os::System::linux_system) const {
    return parse(words, system).problem.value_or(Text{}).english;
  }

 private:
  Usage usage_{
      .name = "tool",
      .options = {{.flags = {"--lang"}, .value = "LANG"}},
      .commands = {{.name = "pack",
                    .options = {{.value = "DIR", .is_required = true, .is_path = true},
                                {.flags = {"-o", "--output"}, .value = "FILE", .is_path = true},
                                {.flags = {"--strict"}}}},
                   {.name = "room", .commands = {{.name = "seek", .options = {{.value = "S"}}}}}}};
};

TEST_F(ParseArguments, ASharedOptionMayStandAnywhere) {
  for (std::ptrdiff_t place = 0; place <= 3; ++place) {
    std::vector<std::string> words{"room", "seek", "-1.5"};
    words.insert(words.begin() + place, {"--lang", "zh"});
    const Arguments arguments = parse(words);
    EXPECT_FALSE(arguments.problem) << place;
    EXPECT_EQ(arguments.command_path(), "tool room seek");
    EXPECT_EQ(arguments.values, (OptionValues{{"--lang", {"zh"}}, {"S", {"-1.5"}}}));
  }
}

TEST_F(ParseArguments, AMistakeIsNamed) {
  EXPECT_EQ(problem_in({"room", "peek"}), R"("peek" is not a command)");
  EXPECT_EQ(problem_in({"--strict", "pack", "a"}), R"("--strict" is not an option of tool)");
  EXPECT_EQ(problem_in({"pack", "a", "-x"}), R"("-x" is not an option of tool pack)");
  EXPECT_EQ(problem_in({"pack"}), "DIR is required");
  EXPECT_EQ(problem_in({"pack", "a", "b"}), R"("b" is one argument too many)");
  EXPECT_EQ(problem_in({"pack", "a", "-o"}), "-o needs a value");
  EXPECT_EQ(problem_in({"pack", "a", "-ob", "--output=c"}), "--output may be given only once");
}

TEST_F(ParseArguments, TheOptionsAfterAMistakeAreStillRead) {
  EXPECT_EQ(parse({"peek", "a", "--lang", "zh"}).last_value("--lang"), "zh");
  EXPECT_EQ(parse({"pack", "--typo", "--lang", "zh", "-o"}).last_value("--lang"), "zh");
}

TEST_F(ParseArguments, APathIsTakenAsItIs) {
  for (const char* path : {R"(D:\谱面 1\)", "D:/RPE/", "/o", "[IN,AT]", "room", "-", "++"}) {
    const Arguments arguments = parse({"pack", path, "-o", path}, os::System::windows);
    EXPECT_FALSE(arguments.problem) << path;
    EXPECT_THAT(arguments.values.at("DIR"), ElementsAre(path));
    EXPECT_THAT(arguments.values.at("--output"), ElementsAre(path));
  }
  EXPECT_EQ(parse({"pack", "--", "--strict"}).last_value("DIR"), "--strict");
}

TEST_F(ParseArguments, OnWindowsAStrayQuoteIsMendedOrRefused) {
  // What the program gets for `pack "D:\my charts\"`, alone and with `-o a.pez` after it.
  const std::string alone = R"(D:\my charts")";
  const std::string run_on = R"(D:\my charts" -o a.pez)";
  EXPECT_EQ(parse({"pack", alone}, os::System::windows).last_value("DIR"), R"(D:\my charts\)");
  EXPECT_THAT(problem_in({"pack", run_on}, os::System::windows),
              HasSubstr(run_on + " holds a quote"));
  EXPECT_EQ(parse({"pack", alone}, os::System::linux_system).last_value("DIR"), alone);
}

}  // namespace
}  // namespace chartd::server
