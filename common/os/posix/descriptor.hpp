#pragma once

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace chartd::os {

/// Closes a file descriptor at the end of its scope. A negative one is none.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  ~Descriptor() {
    if (is_open()) ::close(number_);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int get() const { return number_; }
  bool is_open() const { return number_ >= 0; }

 private:
  int number_;
};

inline std::error_code last_error() { return {errno, std::generic_category()}; }

/// Repeats a system call for as long as a signal interrupts it.
template <typename Call>
auto uninterrupted(const Call& call) {
  auto result = call();
  while (result < 0 && errno == EINTR) result = call();
  return result;
}

}  // namespace chartd::os
