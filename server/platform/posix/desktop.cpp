#include "server/platform/desktop.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "common/base/text.hpp"
#include "common/os/file.hpp"
#include "common/os/machine.hpp"

namespace chartd::server {
namespace {

namespace fs = std::filesystem;

/// A folder that cannot be listed, or goes away meanwhile, ends the list.
std::vector<fs::path> children_of(const fs::path& folder) {
  std::vector<fs::path> children;
  std::error_code error;
  for (fs::directory_iterator it(folder, error); !error && it != end(it); it.increment(error)) {
    children.push_back(it->path());
  }
  return children;
}

bool has_name(const fs::path& process, std::string_view file_name) try {
  return lower_case(trim(os::read_file(process / "comm"))) == lower_case(file_name);
} catch (const os::FileError&) {
  return false;  // it has ended, or this entry of /proc is no process
}

}  // namespace

bool open_in_browser(const std::string& url) {
  // Under WSL the user's browser is Windows's.
  std::string program = os::this_system() == os::System::wsl ? "explorer.exe" : "xdg-open";
  std::string argument = url;
  const std::array<char*, 3> arguments{program.data(), argument.data(), nullptr};

  // The browser may outlive chartd. It must not keep the port open, or end at chartd's Ctrl-C.
  posix_spawn_file_actions_t files;
  ::posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    ::posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  }
  ::posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  sigset_t all_signals;
  ::sigfillset(&all_signals);
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setsigdefault(&attributes, &all_signals);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

  pid_t child = 0;
  const int error =
      ::posix_spawnp(&child, program.c_str(), &files, &attributes, arguments.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&files);
  if (error != 0) return false;
  std::thread([child] { ::waitpid(child, nullptr, 0); }).detach();
  return true;
}

// Here such a program runs under Wine, which names the process after it. A program that is started
// by a double-click works in its own folder.
std::vector<fs::path> folders_of_running_program(std::string_view file_name) {
  std::vector<fs::path> folders;
  for (const fs::path& process : children_of("/proc")) {
    if (!has_name(process, file_name)) continue;
    std::error_code hidden;
    fs::path folder = fs::read_symlink(process / "cwd", hidden);
    if (!hidden) folders.push_back(std::move(folder));
  }
  return folders;
}

std::vector<fs::path> usual_program_folders() {
  std::vector<fs::path> folders;
  std::vector<fs::path> homes;
  if (const auto home = os::environment("HOME")) homes.emplace_back(*home);
  if (os::this_system() == os::System::wsl) {
    for (const fs::path& drive : children_of("/mnt")) {
      if (drive.filename().native().size() == 1) folders.push_back(drive);
    }
    for (const fs::path& user : children_of("/mnt/c/Users")) homes.push_back(user);
  }
  for (const fs::path& home : homes) {
    folders.push_back(home);
    for (const char* name : {"Desktop", "Downloads", "Documents", "桌面", "下载", "文档"}) {
      folders.push_back(home / name);
    }
  }
  return folders;
}

}  // namespace chartd::server
