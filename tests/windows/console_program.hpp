#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "common/os/windows/win32.hpp"

namespace chartd::test {

/// A program in a console window of its own, as Explorer starts it. It is killed with this object.
class ConsoleProgram {
 public:
  /// `dropped` are the files and folders that were dropped on it.
  explicit ConsoleProgram(const std::filesystem::path& program,
                          const std::vector<std::filesystem::path>& dropped = {});
  ~ConsoleProgram();
  ConsoleProgram(const ConsoleProgram&) = delete;
  ConsoleProgram& operator=(const ConsoleProgram&) = delete;

  /// Its exit status, or nothing if it is still running after `timeout_ms`.
  std::optional<DWORD> wait(DWORD timeout_ms = kLongTimeoutMs) const;

  // Each of these joins the program's console for a moment. Call them only once it has started,
  // or it will take this process for its shell.
  std::string screen() const;
  bool has_quick_edit() const;
  void press_key() const;

  /// Does what Windows does when the window is closed, which Wine does not: it runs the program's
  /// handlers on a new thread, and kills it when they return or five seconds have passed.
  /// Returns the exit status, which is kKilledByClose unless the program ended by itself.
  DWORD close_window() const;

  static constexpr DWORD kKilledByClose = 0xC000013A;

 private:
  /// It only ends a test that has already failed.
  static constexpr DWORD kLongTimeoutMs = 60'000;

  os::OwnedHandle process_;
  DWORD id_ = 0;
};

}  // namespace chartd::test
