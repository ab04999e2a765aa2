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

}  // namespace
}  // namespace chartd::test
