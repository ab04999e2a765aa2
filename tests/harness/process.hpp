#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/paths.hpp"

namespace chartd::test {

using Words = std::vector<std::string>;

// POSIX fixes these numbers, so a test needs no system header for them.
inline constexpr int kSigInt = 2;
inline constexpr int kSigKill = 9;
inline constexpr int kSigTerm = 15;

/// Whether `condition` comes true in time. The limit only ends a test that has already failed.
bool eventually(const std::function<bool()>& condition,
                std::chrono::seconds limit = std::chrono::seconds(60));

/// A child process with a home folder of its own, in English and with no CHARTD_* variables but
/// those given. It is killed with this object.
class Process {
 public:
  explicit Process(const Words& command, const Words& environment = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  int id() const { return id_; }
  /// A program under Wine gets Ctrl-C for SIGTERM, which Windows does not have.
  void signal(int number);
  bool is_running();
  /// The exit status, or 128 plus the signal.
  int wait();

  /// All that it has written so far.
  std::string output() const { return read_bytes(home_ / "stdout"); }
  std::string errors() const { return read_bytes(home_ / "stderr"); }

  /// A line of /proc/PID/status, such as "VmHWM", in KiB.
  long memory_kib(const std::string& field) const;
  long descriptor_count() const;
  double cpu_seconds() const;

 private:
  bool reap(int options);

  TempDir home_;
  bool is_under_wine_;
  int id_ = 0;
  std::optional<int> status_;
};

struct Outcome {
  int status = 0;
  std::string output;
  std::string errors;
};

Outcome run(const Words& command, const Words& environment = {});

Words operator+(Words first, const Words& second);

}  // namespace chartd::test
