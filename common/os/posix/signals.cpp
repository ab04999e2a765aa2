#include "common/os/signals.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>

#include <csignal>
#include <thread>

namespace chartd::os {

struct StopSignals::State {
  explicit State(std::function<void()> callback) : on_stop(std::move(callback)) {
    wait();
    thread = std::jthread([this] { context.run(); });
  }
  ~State() { context.stop(); }

  void wait() {
    signals.async_wait([this](boost::system::error_code cancelled, int /*signal*/) {
      if (cancelled) return;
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

}  // namespace chartd::os
