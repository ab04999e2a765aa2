#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace chartd {

enum class Encoding { utf8, utf8_with_bom, utf16, utf32, gbk, unknown };

std::string_view to_string(Encoding encoding);

bool is_utf8(std::string_view bytes);

/// Empty if the bytes are not GB18030, of which GBK is a part.
std::optional<std::string> gbk_to_utf8(std::string_view bytes);

/// Turns text into UTF-8 with no BOM, and tells what it was. In an unknown encoding, each byte that
/// is not UTF-8 becomes U+FFFD.
Encoding convert_to_utf8(std::string& text);

}  // namespace chartd
