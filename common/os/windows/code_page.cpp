#include "common/os/code_page.hpp"

#include "common/os/windows/win32.hpp"

namespace chartd::os {

std::optional<std::string> utf8_from_chinese_code_page(std::string_view bytes) {
  constexpr UINT kGbk = 936;
  if (bytes.empty()) return std::string();
  std::wstring text(bytes.size(), L'\0');
  text.resize(::MultiByteToWideChar(kGbk, MB_ERR_INVALID_CHARS, bytes.data(),
                                    static_cast<int>(bytes.size()), text.data(),
                                    static_cast<int>(text.size())));
  // Windows does not refuse the byte 0xFF, which GBK lacks, but maps it to this private character.
  constexpr wchar_t kForByteFf = 0xF8F5;
  if (text.empty() || text.find(kForByteFf) != std::wstring::npos) return std::nullopt;
  return from_utf16(text);
}

}  // namespace chartd::os
