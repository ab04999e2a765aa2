#include "tests/windows/console_program.hpp"

#include <system_error>

namespace chartd::test {
namespace {

void require(bool succeeded, const char* call) {
  const DWORD error = os::error_unless(succeeded);
  if (!succeeded) throw std::system_error(os::windows_error(error), call);
}

/// Joins another process's console while it lives, and opens its CONIN$ or CONOUT$.
class JoinedConsole {
 public:
  JoinedConsole(DWORD process_id, const wchar_t* device) {
    ::FreeConsole();
    require(::AttachConsole(process_id), "AttachConsole");
    device_ = os::OwnedHandle(::CreateFileW(device, GENERIC_READ | GENERIC_WRITE,
                                            FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                                            OPEN_EXISTING, 0, nullptr));
  }
  ~JoinedConsole() {
    device_ = os::OwnedHandle();
    ::FreeConsole();
  }
  JoinedConsole(const JoinedConsole&) = delete;
  JoinedConsole& operator=(const JoinedConsole&) = delete;

  HANDLE get() const { return device_.get(); }

 private:
  os::OwnedHandle device_;
};

}  // namespace

ConsoleProgram::ConsoleProgram(const std::filesystem::path& program,
                               const std::vector<std::filesystem::path>& dropped) {
  std::wstring line = L'"' + program.native() + L'"';
  for (const std::filesystem::path& path : dropped) line += L" \"" + path.native() + L'"';
  STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW)};
  PROCESS_INFORMATION started{};
  require(
      ::CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, FALSE, CREATE_NEW_CONSOLE,
                       nullptr, program.parent_path().c_str(), &startup, &started),
      "CreateProcess");
  ::CloseHandle(started.hThread);
  process_ = os::OwnedHandle(started.hProcess);
  id_ = started.dwProcessId;
}

ConsoleProgram::~ConsoleProgram() {
  ::TerminateProcess(process_.get(), 1);
  wait();
}

std::optional<DWORD> ConsoleProgram::wait(DWORD timeout_ms) const {
  if (::WaitForSingleObject(process_.get(), timeout_ms) != WAIT_OBJECT_0) return std::nullopt;
  DWORD status = 0;
  ::GetExitCodeProcess(process_.get(), &status);
  return status;
}

std::string ConsoleProgram::screen() const {
  const JoinedConsole output(id_, L"CONOUT$");
  CONSOLE_SCREEN_BUFFER_INFO facts{};
  require(::GetConsoleScreenBufferInfo(output.get(), &facts), "GetConsoleScreenBufferInfo");
  std::wstring cells(static_cast<std::size_t>(facts.dwSize.X) * facts.dwSize.Y, L' ');
  DWORD count = 0;
  require(::ReadConsoleOutputCharacterW(output.get(), cells.data(),
                                        static_cast<DWORD>(cells.size()), {}, &count),
          "ReadConsoleOutputCharacter");
  return os::from_utf16(cells.substr(0, cells.find_last_not_of(L' ') + 1));
}

bool ConsoleProgram::has_quick_edit() const {
  DWORD mode = 0;
  require(::GetConsoleMode(JoinedConsole(id_, L"CONIN$").get(), &mode), "GetConsoleMode");
  return (mode & ENABLE_QUICK_EDIT_MODE) != 0;
}

void ConsoleProgram::press_key() const {
  INPUT_RECORD key{.EventType = KEY_EVENT};
  key.Event.KeyEvent = {.bKeyDown = TRUE, .wRepeatCount = 1, .wVirtualKeyCode = VK_SPACE};
  DWORD count = 0;
  require(::WriteConsoleInputW(JoinedConsole(id_, L"CONIN$").get(), &key, 1, &count),
          "WriteConsoleInput");
}

DWORD ConsoleProgram::close_window() const {
  constexpr DWORD kTimeAllowedMs = 5000;
  // This DLL has the same address in every process.
  auto* routine =
      reinterpret_cast<void*>(::GetProcAddress(::GetModuleHandleW(L"kernelbase"), "CtrlRoutine"));
  require(routine != nullptr, "GetProcAddress");
  const os::OwnedHandle thread(::CreateRemoteThread(
      process_.get(), nullptr, 0, reinterpret_cast<LPTHREAD_START_ROUTINE>(routine),
      reinterpret_cast<void*>(CTRL_CLOSE_EVENT), 0, nullptr));
  require(thread.is_open(), "CreateRemoteThread");
  ::WaitForSingleObject(thread.get(), kTimeAllowedMs);
  // The program's own exit ends that thread a moment before the process, and with its own status.
  // Handlers that return leave the thread with 0 too, so the process gets that moment in any case.
  constexpr DWORD kTimeToExitMs = 500;
  if (!wait(kTimeToExitMs)) ::TerminateProcess(process_.get(), kKilledByClose);
  return wait().value();
}

}  // namespace chartd::test
