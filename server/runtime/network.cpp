#include "server/runtime/network.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/steady_timer.hpp>

#include <memory>
#include <thread>

#include "common/os/threads.hpp"
#include "server/runtime/log.hpp"

namespace chartd::server {
namespace {

struct Repetition {
  boost::asio::steady_timer timer;
  Micros interval;
  std::function<void()> work;
};

void schedule_next(const std::shared_ptr<Repetition>& repetition) {
  repetition->timer.expires_after(repetition->interval);
  repetition->timer.async_wait([repetition](boost::system::error_code /*error*/) {
    schedule_next(repetition);
    repetition->work();
  });
}

}  // namespace

void Network::run() {
  const auto keep_running = boost::asio::make_work_guard(context_);
  const std::jthread second_thread([this] {
    os::name_this_thread("network");
    run_logging_failures(context_);
  });
  run_logging_failures(context_);
}

void run_logging_failures(boost::asio::io_context& context) {
  while (!context.stopped()) {
    try {
      context.run();
    } catch (const std::exception& failure) {
      log_exception(failure);
    }
  }
}

void repeat(const Strand& strand, Micros interval, std::function<void()> work) {
  schedule_next(std::make_shared<Repetition>(Repetition{
      .timer = boost::asio::steady_timer(strand), .interval = interval, .work = std::move(work)}));
}

}  // namespace chartd::server
