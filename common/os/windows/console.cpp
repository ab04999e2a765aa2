#include "common/os/console.hpp"

#include <fcntl.h>
#include <io.h>

#include <array>
#include <cstdio>
#include <iostream>
#include <memory>
#include <optional>

#include "common/os/windows/console_stream.hpp"
#include "common/os/windows/win32.hpp"

// These need <windows.h> before them.
#include <shellapi.h>
#include <timeapi.h>

namespace chartd::os {
namespace {

/// Empty if the standard stream is no console.
std::optional<DWORD> console_mode(DWORD stream) {
  DWORD mode = 0;
  if (!::GetConsoleMode(::GetStdHandle(stream), &mode)) return std::nullopt;
  return mode;
}

/// Changes a stream's mode while it lives, and then gives the shell its console back as it was.
class ModeChange {
 public:
  ModeChange(DWORD stream, DWORD turn_on, DWORD turn_off)
      : stream_(stream), before_(console_mode(stream)) {
    if (before_) ::SetConsoleMode(::GetStdHandle(stream_), (*before_ | turn_on) & ~turn_off);
  }
  ~ModeChange() {
    if (before_) ::SetConsoleMode(::GetStdHandle(stream_), *before_);
  }
  ModeChange(const ModeChange&) = delete;
  ModeChange& operator=(const ModeChange&) = delete;

 private:
  DWORD stream_;
  std::optional<DWORD> before_;
};

class ConsoleSetup {
 public:
  ConsoleSetup() {
    ::SetConsoleOutputCP(CP_UTF8);  // for the log, which writes to the console itself
    if (is_terminal(Stream::output)) cout_.emplace(std::cout, ::GetStdHandle(STD_OUTPUT_HANDLE));
    if (is_terminal(Stream::error)) cerr_.emplace(std::cerr, ::GetStdHandle(STD_ERROR_HANDLE));
  }
  ~ConsoleSetup() { ::SetConsoleOutputCP(code_page_before_); }
  ConsoleSetup(const ConsoleSetup&) = delete;
  ConsoleSetup& operator=(const ConsoleSetup&) = delete;

 private:
  static constexpr DWORD kAnsiEscapes =
      ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING;

  UINT code_page_before_ = ::GetConsoleOutputCP();
  ModeChange output_{STD_OUTPUT_HANDLE, kAnsiEscapes, 0};
  ModeChange error_{STD_ERROR_HANDLE, kAnsiEscapes, 0};
  /// With quick edit, a click in the window blocks every thread that writes to it.
  ModeChange input_{STD_INPUT_HANDLE, ENABLE_EXTENDED_FLAGS, ENABLE_QUICK_EDIT_MODE};
  std::optional<ConsoleStream> cout_;
  std::optional<ConsoleStream> cerr_;
};

// main()'s own are in the local code page before Windows 10 1903.
std::vector<std::string> arguments_in_utf8() {
  int count = 0;
  const std::unique_ptr<wchar_t*, decltype(&::LocalFree)> words(
      ::CommandLineToArgvW(::GetCommandLineW(), &count), ::LocalFree);
  std::vector<std::string> arguments;
  arguments.reserve(count);
  for (int i = 0; i < count; ++i) arguments.push_back(from_utf16(words.get()[i]));
  return arguments;
}

}  // namespace

std::vector<std::string> start_program(int /*argc*/, const char* const* /*argv*/) {
  for (std::FILE* stream : {stdin, stdout, stderr}) ::_setmode(::_fileno(stream), _O_BINARY);
  static ConsoleSetup console;
  // Timers tick every 15.6 ms unless a program asks for better.
  constexpr UINT kTimerTickMs = 1;
  ::timeBeginPeriod(kTimerTickMs);
  // A look at an empty card reader must fail, and not ask for a card.
  ::SetErrorMode(SEM_FAILCRITICALERRORS);
  return arguments_in_utf8();
}

bool is_terminal(Stream stream) {
  return console_mode(stream == Stream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE).has_value();
}

// A shell would be a second process on the console. A program that starts this one with its output
// redirected can give it a console too, but nobody looks at that.
bool owns_console() {
  std::array<DWORD, 2> processes{};
  return ::GetConsoleProcessList(processes.data(), processes.size()) == 1 &&
         is_terminal(Stream::output);
}

void wait_for_key() {
  HANDLE input = ::GetStdHandle(STD_INPUT_HANDLE);
  ::FlushConsoleInputBuffer(input);
  INPUT_RECORD record{};
  DWORD count = 0;
  while (::ReadConsoleInputW(input, &record, 1, &count)) {
    if (record.EventType == KEY_EVENT && record.Event.KeyEvent.bKeyDown) return;
  }
}

}  // namespace chartd::os
