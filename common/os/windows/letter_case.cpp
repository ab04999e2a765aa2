#include "common/os/letter_case.hpp"

#include "common/os/windows/win32.hpp"

namespace chartd::os {

std::string upper_case(std::string_view utf8) {
  std::wstring text = to_utf16(utf8);
  const int length = static_cast<int>(text.size());
  // A change of case keeps the length, so Windows allows it in place.
  ::LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_UPPERCASE, text.data(), length, text.data(), length,
                  nullptr, nullptr, 0);
  return from_utf16(text);
}

}  // namespace chartd::os
