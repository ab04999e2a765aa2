#include "common/findings/encoding_hint.hpp"

#include <algorithm>

#include "common/base/text.hpp"

namespace chartd {
namespace {

/// The first characters that are not ASCII, from which a reader can tell if the guess was right.
std::string non_ascii_sample(std::string_view text) {
  constexpr std::size_t kSampleCharacters = 12;
  const auto start = std::ranges::find_if_not(text, is_ascii);
  const auto end = std::find_if(start, text.end(), is_ascii);
  return quote(first_characters({start, end}, kSampleCharacters));
}

}  // namespace

std::optional<Detail> encoding_hint(const DecodedText& decoded, const std::string& file) {
  const Place place{.file = file, .text_line = decoded.first_bad_line};
  if (decoded.encoding == Encoding::gbk) {
    return Detail{
        .message = say("This line is not UTF-8, so the file is read as GBK, the code page "
                       "of Chinese Windows. That gives text such as {}.",
                       "这一行不是 UTF-8，因此整个文件按 GBK（中文 Windows 的代码页）"
                       "读取，读出的文字如 {}。",
                       non_ascii_sample(decoded.text)),
        .place = place};
  }
  if (decoded.encoding == Encoding::unknown) {
    return Detail{
        .message = {"This line is not UTF-8, and the file is not in GBK, the code page of "
                    "Chinese Windows, so some characters are lost.",
                    "这一行不是 UTF-8，文件也不是 GBK（中文 Windows 的代码页），"
                    "部分字符已丢失。"},
        .place = place};
  }
  return std::nullopt;
}

}  // namespace chartd
