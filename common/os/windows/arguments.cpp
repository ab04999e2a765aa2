#include "common/os/windows/arguments.hpp"

#include <memory>

#include "common/os/windows/win32.hpp"

// This needs <windows.h> before it.
#include <shellapi.h>

namespace chartd::os {
namespace {

/// Doubles the backslash that ends a quoted word, if the word holds no other quote.
void keep_trailing_backslashes(std::wstring& line) {
  bool is_quoted = false;
  bool holds_escaped_quote = false;
  std::size_t backslashes = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == L'"') {
      bool is_escaped = backslashes % 2 == 1;
      const bool ends_word = i + 1 == line.size() || line[i + 1] == L' ';
      if (is_escaped && is_quoted && ends_word && !holds_escaped_quote) {
        line.insert(i, backslashes, L'\\');
        i += backslashes;
        is_escaped = false;
      }
      holds_escaped_quote = is_escaped;
      if (!is_escaped) is_quoted = !is_quoted;
    }
    backslashes = line[i] == L'\\' ? backslashes + 1 : 0;
  }
}

}  // namespace

std::vector<std::string> split_command_line(std::wstring line) {
  keep_trailing_backslashes(line);
  int count = 0;
  const std::unique_ptr<wchar_t*[], decltype(&::LocalFree)> words(
      ::CommandLineToArgvW(line.c_str(), &count), ::LocalFree);
  std::vector<std::string> arguments;
  arguments.reserve(count);
  for (int i = 0; i < count; ++i) arguments.push_back(from_utf16(words[i]));
  return arguments;
}

}  // namespace chartd::os
