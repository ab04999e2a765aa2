#include "common/os/windows/console_stream.hpp"

#include <utf8.h>

#include "common/os/windows/win32.hpp"

namespace chartd::os {

std::streamsize ConsoleStream::xsputn(const char* bytes, std::streamsize count) {
  constexpr std::size_t kLongestCharacterBytes = 4;
  const std::lock_guard lock(mutex_);
  unwritten_.append(bytes, count);
  const auto valid_bytes = static_cast<std::size_t>(
      utf8::find_invalid(unwritten_.begin(), unwritten_.end()) - unwritten_.begin());
  const bool may_end_in_a_part = unwritten_.size() - valid_bytes < kLongestCharacterBytes;
  const std::size_t length = may_end_in_a_part ? valid_bytes : unwritten_.size();
  const std::wstring text = to_utf16(std::string_view(unwritten_).substr(0, length));
  unwritten_.erase(0, length);
  DWORD written = 0;
  const bool succeeded =
      text.empty() ||
      ::WriteConsoleW(console_, text.data(), static_cast<DWORD>(text.size()), &written, nullptr);
  return succeeded ? count : 0;
}

ConsoleStream::int_type ConsoleStream::overflow(int_type byte) {
  if (byte == traits_type::eof()) return traits_type::not_eof(byte);
  const char character = traits_type::to_char_type(byte);
  return xsputn(&character, 1) == 1 ? byte : traits_type::eof();
}

}  // namespace chartd::os
