#include <gmock/gmock.h>

#include <future>

#include "tests/harness/daemon.hpp"
#include "tests/harness/raw_socket.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::test {
namespace {

using testing::HasSubstr;

TEST(Verdict, AnUploadGets422ExactlyWhenItsReportIsNotOk) {
  const Daemon daemon({"--rule-severity", "asset-unused=error"});
  int notes = 4;
  for (const auto& [query, status] : {std::pair{"", 422},
                                      {"?speed_model=linear", 422},
                                      {"?ignore=asset-unused", 201},
                                      {"?ignore=asset-unused&speed_model=linear", 201}}) {
    const Sample sample{.notes = ++notes, .more_files = {{"unused.txt", "to do"}}};
    const HttpReply reply = daemon.call("PUT", std::string("/test.pez") + query, sample.package());
    const Json report = Json::parse(reply.body);
    EXPECT_EQ(reply.status, status) << query;
    EXPECT_EQ(report["ok"], status == 201) << query;
    EXPECT_EQ(report["id"] == daemon.current_id(), status == 201) << query;
  }
}

TEST(Verdict, AValidationThatAStopCutsOffIsNotBlamedOnTheChart) {
  Daemon daemon({"--validate-only", "--workers", "1"});
  const std::string chart = Sample{.notes = 100'000}.chart();
  std::vector<std::future<std::string>> replies;
  const auto validate = [&]() -> std::string {
    try {
      return daemon.call("POST", "/api/v1/validate", chart).body;
    } catch (const NetworkError&) {
      return "not taken";
    }
  };
  while (replies.size() < 12) replies.push_back(std::async(std::launch::async, validate));
  ASSERT_TRUE(eventually([&] {
    const std::string metrics = daemon.call("GET", "/metrics").body;
    const std::string name = "\nchartd_validation_queue ";
    return std::stoi(metrics.substr(metrics.find(name) + name.size())) >= 6;
  }));
  daemon.process().signal(kSigTerm);
  daemon.process().signal(kSigInt);  // a second signal ends the grace period
  std::string answers;
  for (auto& reply : replies) answers += reply.get();
  EXPECT_THAT(answers, HasSubstr("server-stopping"));
  EXPECT_THAT(answers, testing::Not(HasSubstr("limit-exceeded")));
  EXPECT_EQ(daemon.stop(0), 0);
}

TEST(Errors, TheMessageFollowsTheLanguageAndTheCodeDoesNot) {
  const Daemon daemon;
  const HttpReply by_header = daemon.call("GET", "/test.pez", "", {{"Accept-Language", "zh-CN"}});
  EXPECT_EQ(verdict(by_header), "404 no-current-chart");
  EXPECT_THAT(by_header.body, HasSubstr("还没有当前谱面"));
  EXPECT_THAT(daemon.call("GET", "/test.pez?lang=en", "", {{"Accept-Language", "zh"}}).body,
              HasSubstr("no current chart"));
  RawSocket socket(daemon.port());
  ASSERT_EQ(socket.upgrade("/api/v1/rooms/main/ws?lang=zh").status, 101);
  socket.send_message(R"({"type":"control","action":"rate","rate":99})");
  const Json error = socket.next_message("error");
  EXPECT_EQ(error["code"], "bad-control");
  EXPECT_THAT(error.value("message", ""), HasSubstr("之间"));
}

TEST(Requests, AConnectionThatHasServedHttpCanStillBecomeAWebSocket) {
  const Daemon daemon;
  RawSocket socket(daemon.port());
  socket.send("GET /healthz HTTP/1.1\r\n\r\n");
  ASSERT_EQ(socket.read_reply().status, 200);
  ASSERT_EQ(socket.upgrade().status, 101);
  socket.send_message(R"({"type":"ping","id":7,"client_us":1})");
  EXPECT_EQ(socket.next_message("pong")["id"], 7);
}

}  // namespace
}  // namespace chartd::test
