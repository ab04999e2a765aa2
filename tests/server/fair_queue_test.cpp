#include "server/runtime/fair_queue.hpp"

#include <gtest/gtest.h>

#include <string>

namespace chartd::server {
namespace {

struct Turns : testing::Test {
  /// A job's first letter is its guest.
  void push(const std::string& job) { queue.push(job.substr(0, 1), job); }
  std::string start() { return queue.start_next().value_or("none"); }

  FairQueue<std::string> queue{{.host = {.most_running = 2, .most_jobs = 3},
                                .guest = {.most_running = 1, .most_jobs = 3},
                                .most_guest_jobs = 4}};
};

TEST_F(Turns, RequestersAlternateHoweverManyJobsEachHas) {
  for (const char* job : {"a1", "a2", "a3", "b1", "c1", "c2"}) push(job);
  std::string order;
  while (const auto job = queue.start_next()) {
    order += *job + " ";
    queue.finish(job->substr(0, 1));
  }
  EXPECT_EQ(order, "a1 b1 c1 a2 c2 a3 ");
  EXPECT_EQ(queue.job_count(), 0);
}

TEST_F(Turns, OneGuestDoesNotGetEveryThread) {
  for (const char* job : {"a1", "a2"}) push(job);
  EXPECT_EQ(start(), "a1");
  EXPECT_EQ(start(), "none");
  push("b1");
  EXPECT_EQ(start(), "b1");
  queue.finish("a");
  EXPECT_EQ(start(), "a2");
}

TEST_F(Turns, GuestsFillOnlyTheirOwnPlaces) {
  for (const char* job : {"a1", "a2", "a3"}) push(job);
  EXPECT_TRUE(queue.is_full("a"));
  EXPECT_FALSE(queue.is_full("b"));
  push("b1");
  EXPECT_TRUE(queue.is_full("c"));
  for (int i = 0; i < 3; ++i) {
    EXPECT_FALSE(queue.is_full(""));
    queue.push("", "host");
  }
  EXPECT_TRUE(queue.is_full(""));

  EXPECT_EQ(queue.withdraw("a", [](const std::string& job) { return job == "a1"; }), "a1");
  EXPECT_FALSE(queue.is_full("a"));
  EXPECT_EQ(start(), "a2");
}

}  // namespace
}  // namespace chartd::server
