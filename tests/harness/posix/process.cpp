#include "tests/harness/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <ctime>
#include <system_error>
#include <thread>

namespace chartd::test {
namespace {

std::vector<char*> pointers(Words& words) {
  std::vector<char*> list;
  for (std::string& word : words) list.push_back(word.data());
  list.push_back(nullptr);
  return list;
}

/// Each name comes once: of two, a shell takes the last and getenv() the first.
Words with_defaults(Words variables, const std::filesystem::path& home) {
  Words defaults{"HOME=" + home.string(), "LANG=C.UTF-8"};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string variable = *entry;
    if (variable.starts_with("PATH=") || variable.find("SAN_OPTIONS=") < 4)
      defaults.push_back(variable);
  }
  for (const std::string& variable : defaults) {
    const std::string name = variable.substr(0, variable.find('=') + 1);
    const auto has_name = [&](const std::string& given) { return given.starts_with(name); };
    if (std::ranges::none_of(variables, has_name)) variables.push_back(variable);
  }
  return variables;
}

}  // namespace

bool eventually(const std::function<bool()>& condition, std::chrono::seconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
  }
  return true;
}

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Process::Process(const Words& command, const Words& environment)
    : is_under_wine_(std::filesystem::path(command.front()).parent_path() == wine_launchers()) {
  Words arguments = command;
  Words variables = with_defaults(environment, home_.path());
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, 0, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, 1, (home_ / "stdout").c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&files, 2, (home_ / "stderr").c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addclosefrom_np(&files, 3);
  const int error = posix_spawnp(&id_, command.front().c_str(), &files, nullptr,
                                 pointers(arguments).data(), pointers(variables).data());
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::system_error(error, std::generic_category(), command.front());
}

Process::~Process() {
  signal(SIGKILL);
  reap(0);
}

void Process::signal(int number) {
  if (!is_running()) return;
  if (!is_under_wine_ || number != SIGTERM) {
    ::kill(id_, number);
    return;
  }
  ::kill(id_, SIGINT);
  // A SIGINT that followed while this one is pending would merge with it.
  eventually([this] {
    const std::string status = read_bytes("/proc/" + std::to_string(id_) + "/status");
    return status.find("ShdPnd:\t0000000000000000") != std::string::npos || !is_running();
  });
}

bool Process::reap(int options) {
  int status = 0;
  if (!status_ && ::waitpid(id_, &status, options) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return status_.has_value();
}

bool Process::is_running() { return !reap(WNOHANG); }

int Process::wait() {
  reap(0);
  return status_.value();
}

long Process::memory_kib(const std::string& field) const {
  const std::string status = read_bytes("/proc/" + std::to_string(id_) + "/status");
  return std::stol(status.substr(status.find(field + ":") + field.size() + 1));
}

long Process::descriptor_count() const {
  return std::distance(std::filesystem::directory_iterator("/proc/" + std::to_string(id_) + "/fd"),
                       {});
}

double Process::cpu_seconds() const {
  clockid_t clock{};
  timespec used{};
  if (::clock_getcpuclockid(id_, &clock) != 0 || ::clock_gettime(clock, &used) != 0) {
    throw std::runtime_error("the process has no CPU clock");
  }
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

Outcome run(const Words& command, const Words& environment) {
  Process process(command, environment);
  const int status = process.wait();
  return {status, process.output(), process.errors()};
}

}  // namespace chartd::test
