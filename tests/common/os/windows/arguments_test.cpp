#include "common/os/windows/arguments.hpp"

#include <gmock/gmock.h>

namespace chartd::test {
namespace {

using testing::ElementsAre;

TEST(WindowsArguments, AreUtf8) {
  EXPECT_THAT(os::split_command_line(LR"("C:\下载 (1)\chartd.exe" D:\谱面🎵\ "")"),
              ElementsAre(R"(C:\下载 (1)\chartd.exe)", R"(D:\谱面🎵\)", ""));
}

TEST(WindowsArguments, AQuotedFolderMayEndInABackslash) {
  EXPECT_THAT(os::split_command_line(LR"(chartd "D:\my charts\" --demo "E:\" "F:\a b\\")"),
              ElementsAre("chartd", R"(D:\my charts\)", "--demo", R"(E:\)", R"(F:\a b\)"));
}

TEST(WindowsArguments, EscapedQuotesStayQuotes) {
  EXPECT_THAT(os::split_command_line(LR"(chartctl "the \"best\" one" "{\"a\": 1}")"),
              ElementsAre("chartctl", R"(the "best" one)", R"({"a": 1})"));
}

}  // namespace
}  // namespace chartd::test
