#include "common/base/encoding.hpp"

#include <gtest/gtest.h>

#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

void expect_decoded(const std::string& bytes, Encoding encoding, const std::string& text) {
  const DecodedText decoded = decode_text(bytes);
  EXPECT_EQ(to_string(decoded.encoding), to_string(encoding));
  EXPECT_EQ(decoded.text, text);
}

TEST(Encoding, IsThatOfTheBomElseUtf8ElseTheChineseCodePage) {
  expect_decoded("\uFEFF群青🎵", Encoding::utf8_with_bom, "群青🎵");
  expect_decoded(encoded("\uFEFF群青🎵", "UTF-16LE"), Encoding::utf16, "群青🎵");
  expect_decoded(encoded("\uFEFF群青🎵", "UTF-16BE"), Encoding::utf16, "群青🎵");
  expect_decoded(encoded("\uFEFF群青🎵", "UTF-32LE"), Encoding::utf32, "群青🎵");
  expect_decoded(encoded("\uFEFF群青🎵", "UTF-32BE"), Encoding::utf32, "群青🎵");
  expect_decoded("群青🎵", Encoding::utf8, "群青🎵");
  expect_decoded("", Encoding::utf8, "");
  expect_decoded("\xC8\xBA\xC7\xE0", Encoding::gbk, "群青");
}

TEST(Encoding, Utf16NeedsNoBomBeforeTwoAsciiCharacters) {
  expect_decoded(encoded("#\n群青", "UTF-16LE"), Encoding::utf16, "#\n群青");
  expect_decoded(encoded("#\n群青", "UTF-16BE"), Encoding::utf16, "#\n群青");
}

TEST(Encoding, TheHeadOfAFileMayEndInsideACharacter) {
  const std::string bytes = encoded("\uFEFFa🎵", "UTF-16LE");
  for (std::size_t size = 4; size < bytes.size(); ++size) {
    expect_decoded(bytes.substr(0, size), Encoding::utf16, "a");
  }
}

TEST(Encoding, BytesOfAnUnknownEncodingAreReplacedAndSaidToBe) {
  expect_decoded("Caf\xE9\n", Encoding::unknown, "Caf\uFFFD\n");
  expect_decoded("Caf\xE9", Encoding::unknown, "Caf\uFFFD");
  // The BOM rules out the code page.
  expect_decoded("\uFEFF群青\xE9s", Encoding::unknown, "群青\uFFFDs");
  const std::string lone_surrogate("\xFF\xFE\x00\xDC\x61\x00", 6);
  EXPECT_EQ(decode_text(lone_surrogate).encoding, Encoding::unknown);
}

TEST(Encoding, TellsTheLineOfTheFirstByteThatIsNotUtf8) {
  EXPECT_EQ(decode_text("\xE9s").first_bad_line, 1);
  EXPECT_EQ(decode_text("群青\r\n\rb\n\xE9s\n\xE9s").first_bad_line, 4);
}

}  // namespace
}  // namespace chartd::test
