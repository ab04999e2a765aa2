#pragma once

#include <exception>
#include <stop_token>

namespace chartd {

/// Ends work whose stop was requested. It says nothing about the input: only the one who made the
/// request knows whether time ran out or the program is closing.
struct Stopped : std::exception {
  const char* what() const noexcept override { return "the work was stopped"; }
};

inline void throw_if_stopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Stopped();
}

}  // namespace chartd
