#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace chartd {

enum class Encoding {
  utf8,
  utf8_with_bom,
  utf16,
  utf32,
  gbk,      ///< the code page of Chinese Windows, which is only a guess
  unknown,  ///< read as UTF-8, with U+FFFD for what is not
};

std::string_view to_string(Encoding encoding);

bool is_utf8(std::string_view bytes);

struct DecodedText {
  std::string text;  ///< in UTF-8, with no BOM
  Encoding encoding = Encoding::utf8;
  /// For gbk and unknown: the line, from 1, of the first byte that is not UTF-8.
  std::size_t first_bad_line = 0;
};

/// The one way from a file's bytes to text: the BOM's encoding, else UTF-8, else the code page of
/// Chinese Windows. A file of a package that needed the last also gets encoding_hint().
DecodedText decode_text(std::string bytes);

}  // namespace chartd
