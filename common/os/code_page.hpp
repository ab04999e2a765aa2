#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace chartd::os {

/// Converts from the code page of Chinese Windows: 936 (GBK) there, and elsewhere GB18030, which
/// extends it. Empty if the bytes are not valid in it.
std::optional<std::string> utf8_from_chinese_code_page(std::string_view bytes);

}  // namespace chartd::os
