#include <gmock/gmock.h>

#include "tests/harness/daemon.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::test {
namespace {

HttpReply upload_as_guest(const Daemon& daemon, const Sample& sample,
                          const std::string& query = {}) {
  return daemon.call("PUT", "/test.pez" + query, sample.package(),
                     {{"X-Forwarded-For", "192.0.2.1"}});
}

TEST(OpenUploads, AGuestCannotIgnoreWhatTheHostHasMadeAnError) {
  const Daemon daemon({"--open-uploads", "--rule-severity", "note-x-large=error"});
  const Sample off_screen{.first_x = 700};
  const HttpReply refused = upload_as_guest(daemon, off_screen, "?ignore=note-x-large");
  EXPECT_EQ(refused.status, 422);
  EXPECT_THAT(refused.body, testing::HasSubstr("note-x-large"));
  EXPECT_EQ(daemon.current_id(), "");
  EXPECT_EQ(daemon.call("PUT", "/test.pez?ignore=note-x-large", off_screen.package()).status, 201);
}

TEST(OpenUploads, ALockedRoomTakesOnlyWhatTheHostChooses) {
  Daemon daemon({"--open-uploads"});
  const auto chart_in = [&](const std::string& room) {
    return daemon.get_json("/api/v1/rooms/" + room)["timeline"]["segments"].back()["chart"];
  };
  const auto from_guest = [&](const Sample& sample) {
    return Json::parse(upload_as_guest(daemon, sample).body).at("id").get<std::string>();
  };
  const std::string hosts = daemon.upload(Sample().package());
  daemon.call("PUT", "/api/v1/rooms/open", "{}");
  daemon.call("PUT", "/api/v1/rooms/main", R"({"locked":true})");

  for (const Sample& sample : {Sample{.notes = 5}, Sample{.name = "Other"}}) {
    const std::string guests = from_guest(sample);
    EXPECT_EQ(chart_in("open"), guests);
    EXPECT_EQ(chart_in("main"), hosts);
  }
  daemon.stop(kSigKill);
  daemon.start();
  EXPECT_EQ(chart_in("main"), hosts);
  daemon.client().remove("current");
  EXPECT_EQ(chart_in("main"), hosts);

  const std::string picked = from_guest({.name = "Picked"});
  daemon.client().make_current(picked);
  EXPECT_EQ(chart_in("main"), picked);
  const std::string saved = daemon.upload(Sample{.notes = 6}.package());
  EXPECT_EQ(chart_in("main"), saved);

  const std::string waiting = from_guest({.name = "Waiting"});
  EXPECT_EQ(chart_in("main"), saved);
  daemon.call("PUT", "/api/v1/rooms/main", R"({"locked":false})");
  EXPECT_EQ(chart_in("main"), waiting);
}

}  // namespace
}  // namespace chartd::test
