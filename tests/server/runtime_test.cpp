#include <boost/asio/post.hpp>
#include <gtest/gtest.h>

#include <future>

#include "common/base/sleep.hpp"
#include "common/base/stop.hpp"
#include "server/http/response.hpp"
#include "server/runtime/thread_pools.hpp"

namespace chartd::server {
namespace {

/// It only ends a test that has already failed.
constexpr std::chrono::seconds kGiveUpAfter(60);

TEST(Network, TheRoomsGoOnWhileHttpIsStuck) {
  Network network;
  std::promise<void> answered;
  std::future_status seen_by_http{};
  boost::asio::post(network.http_strand(), [&] {
    // More HTTP work must not take the other thread either.
    boost::asio::post(network.http_strand(), [&] { network.stop(); });
    boost::asio::post(network.rooms_strand(), [&] { answered.set_value(); });
    seen_by_http = answered.get_future().wait_for(kGiveUpAfter);
  });
  network.run();
  EXPECT_EQ(seen_by_http, std::future_status::ready);
}

/// What a client is told of a job that ends only when it is cancelled.
ErrorCode failure_of_endless_job(double time_limit, bool is_shutting_down) {
  Network network;
  ThreadPools pools({.validation_timeout_seconds = time_limit}, network);
  ErrorCode code{};
  const auto job = [&](const Cancellation& cancellation) {
    sleep_unless_stopped(kGiveUpAfter, cancellation.stop);
    code = failure_of(Stopped(), cancellation).code;
  };
  pools.submit(Queue::derivation, job, [&] { network.stop(); });
  if (is_shutting_down) pools.cancel_jobs();
  network.run();
  pools.join();
  return code;
}

TEST(ThreadPools, AStopIsNotReportedAsALimit) {
  EXPECT_EQ(failure_of_endless_job(0.001, false), ErrorCode::chart_past_limit);
  EXPECT_EQ(failure_of_endless_job(3600, true), ErrorCode::server_stopping);
}

}  // namespace
}  // namespace chartd::server
