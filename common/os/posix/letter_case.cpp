#include "common/os/letter_case.hpp"

#include <utf8.h>

#include <locale>

namespace chartd::os {

std::string upper_case(std::string_view utf8) {
  static const std::locale unicode("C.UTF-8");
  std::u32string text = utf8::utf8to32(utf8);
  for (char32_t& character : text) {
    character = static_cast<char32_t>(std::toupper(static_cast<wchar_t>(character), unicode));
  }
  return utf8::utf32to8(text);
}

}  // namespace chartd::os
