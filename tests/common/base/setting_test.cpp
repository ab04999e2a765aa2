#include "common/base/setting.hpp"

#include <gmock/gmock.h>

namespace chartd {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

struct Settings : testing::Test {
  std::int64_t port = 8080;
  std::int64_t bytes = 1;
  bool open = false;
  std::string name;
  std::vector<std::string> hosts;
  std::vector<Setting> all{{"port", &port, "The port.", 0, 65535},
                           {"max_bytes", &bytes, "A size."},
                           {"open", &open, "A switch."},
                           {"name", &name, "A text."},
                           {"hosts", &hosts, "A list."}};
};

TEST_F(Settings, OneKeyNamesTheFlagAndTheVariable) {
  EXPECT_EQ(all[1].flag(), "--max-bytes");
  EXPECT_EQ(all[1].environment_variable(), "CHARTD_MAX_BYTES");
}

TEST_F(Settings, TextIsReadByTheTargetsType) {
  ASSERT_TRUE(all[1].assign("1.5MiB") && all[2].assign("on") && all[3].assign("12") &&
              all[4].assign("a, b,"));
  EXPECT_EQ(bytes, 1572864);
  EXPECT_TRUE(open);
  EXPECT_EQ(name, "12");
  EXPECT_THAT(hosts, ElementsAre("a", "b"));
}

TEST_F(Settings, ABadValueChangesNothing) {
  for (const char* text : {"65536", "-1", "1.5", "http", "", "1e999"}) {
    EXPECT_EQ(all[0].assign(text).error(), "must be a whole number from 0 to 65535") << text;
  }
  EXPECT_EQ(port, 8080);
}

TEST_F(Settings, AFileErrorNamesTheKeyAndItsLine) {
  EXPECT_EQ(apply_settings_file(all, "{\n// \"prot\": 1\n\"prot\": 1}").error(),
            "line 3: \"prot\" is not a setting");
  EXPECT_EQ(apply_settings_file(all, "{\"port\": 1,\r\n\"open\": \"yes\"}").error(),
            "line 2: \"open\" must be true or false");
  EXPECT_THAT(apply_settings_file(all, "{\n\"port\": 1\n\"open\": true}").error(),
              StartsWith("line 3: "));
}

TEST_F(Settings, APrintedFileReadsBackAlsoWithABom) {
  name = "谱面 \"x\"";
  hosts = {"a"};
  const std::string text = settings_file_text(all);
  name.clear();
  hosts.clear();
  ASSERT_TRUE(apply_settings_file(all, "\xEF\xBB\xBF" + text));
  EXPECT_EQ(name, "谱面 \"x\"");
  EXPECT_THAT(hosts, ElementsAre("a"));
}

}  // namespace
}  // namespace chartd
