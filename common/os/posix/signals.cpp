#include "common/os/signals.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace chartd::os {
namespace {

std::atomic<int> last_stop_signal = SIGINT;

}  // namespace

struct StopSignals::State {
  explicit State(std::function<void()> callback) : on_stop(std::move(callback)) {
    wait();
    thread = std::jthread([this] { context.run(); });
  }
  ~State() { context.stop(); }

  void wait() {
    signals.async_wait([this](boost::system::error_code cancelled, int signal) {
      if (cancelled) return;
      last_stop_signal = signal;
      wait();
      on_stop();
    });
  }

  std::function<void()> on_stop;
  boost::asio::io_context context{1};
  boost::asio::signal_set signals{context, SIGINT, SIGTERM};
  std::jthread thread;
};

StopSignals::StopSignals(std::function<void()> on_stop)
    : state_(std::make_unique<State>(std::move(on_stop))) {}

StopSignals::~StopSignals() = default;

void StopSignals::end_process() {
  constexpr int kStatusOfSignalZero = 128;
  const int signal = last_stop_signal;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  // The first process of a container outlives a signal that it does not handle.
  std::_Exit(kStatusOfSignalZero + signal);
}

}  // namespace chartd::os
