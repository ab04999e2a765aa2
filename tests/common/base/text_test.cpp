#include "common/base/text.hpp"

#include <gtest/gtest.h>

#include "common/base/short_text.hpp"

namespace chartd::test {
namespace {

TEST(Text, PrintableEscapesWhatATerminalWouldActOn) {
  EXPECT_EQ(printable("a\x1b[2J\n\x7f群\xff\xc2\x9b\xe2\x80\xae\xed\xa0\x80"),  // NOLINT
            R"(a\x1b[2J\x0a\x7f群\xff\u009b\u202e\xed\xa0\x80)");
  EXPECT_EQ(printable_json("\"\x7f\xc2\x9b群\""), R"("\u007f\u009b群")");
  EXPECT_EQ(quote(std::string(81, 'a')), '"' + std::string(80, 'a') + "…\"");
}

TEST(Text, NumbersAndClocks) {
  EXPECT_EQ(parse_decimal(" 8.00E+03 "), 8000);
  EXPECT_EQ(parse_decimal("+.5"), 0.5);
  for (const char* bad : {"", "1x", "nan", "inf", "1e999", "+-1"})
    EXPECT_FALSE(parse_decimal(bad)) << bad;
  EXPECT_EQ(format_clock(59.9996), "1:00.000");
  EXPECT_EQ(format_clock(-66.125), "-1:06.125");
}

TEST(Text, IsCutBetweenCharacters) {
  EXPECT_EQ(first_characters("a群🎵b", 3), "a群🎵");
  EXPECT_EQ(first_characters("\xE7\xBE群", 3), "\xE7\xBE群");
  EXPECT_EQ(first_characters("群", 2), "群");
  EXPECT_EQ(short_text(" \t群\n青 🎵", 4), "群 青");
  EXPECT_EQ(short_text(" \n", 4), "");
}

}  // namespace
}  // namespace chartd::test
