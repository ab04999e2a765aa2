#include "common/base/setting.hpp"

#include <gmock/gmock.h>

#include "common/base/setting_reader.hpp"
#include "common/os/path.hpp"
#include "tests/support/paths.hpp"

namespace chartd {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

struct Settings : testing::Test {
  std::int64_t port = 8080;
  std::int64_t size = 1;
  bool open = false;
  std::string name;
  std::vector<std::string> hosts;
  std::vector<std::string> folders;
  std::vector<Setting> all{{.key = "port", .target = &port, .max = 65535},
                           {.key = "max_bytes", .target = &size},
                           {.key = "open", .target = &open},
                           {.key = "name", .target = &name},
                           {.key = "hosts", .target = &hosts},
                           {.key = "folders", .target = &folders, .kind = Setting::Kind::path}};
  test::TempDir folder;

  SettingReader read(const std::string& contents) const {
    test::write_bytes(folder / "c.json", contents);
    SettingReader reader(all);
    reader.read_file(os::to_utf8(folder / "c.json"), SettingReader::UnknownKeys::refuse);
    return reader;
  }
  Text problem_in(const std::string& contents) const {
    return read(contents).problem().value_or(Text{});
  }
};

TEST_F(Settings, OneKeyNamesTheFlagAndTheVariable) {
  EXPECT_EQ(all[1].flag(), "--max-bytes");
  EXPECT_EQ(all[1].environment_variable(), "CHARTD_MAX_BYTES");
}

TEST_F(Settings, TextIsReadByTheTargetsType) {
  ASSERT_TRUE(all[1].assign("1.5MiB") && all[2].assign("on") && all[3].assign("12") &&
              all[4].assign("a, b,"));
  EXPECT_EQ(size, 1572864);
  EXPECT_TRUE(open);
  EXPECT_EQ(name, "12");
  EXPECT_THAT(hosts, ElementsAre("a", "b"));
}

TEST_F(Settings, ABadValueChangesNothing) {
  for (const char* text : {"65536", "-1", "1.5", "http", "", "1e999"}) {
    EXPECT_EQ(all[0].assign(text).error().english, "must be a whole number from 0 to 65535")
        << text;
  }
  EXPECT_EQ(port, 8080);
}

TEST_F(Settings, AFlagSplitsAListButNeverAPath) {
  const std::vector<std::string> values{"a,b", "c"};
  ASSERT_TRUE(all[4].assign_flag(values) && all[5].assign_flag(values));
  EXPECT_THAT(hosts, ElementsAre("a", "b", "c"));
  EXPECT_THAT(folders, ElementsAre("a,b", "c"));
}

TEST_F(Settings, AFileErrorNamesTheKeyAndItsLine) {
  EXPECT_THAT(problem_in("{\n// \"prot\": 1\n\"prot\": 1}").english,
              EndsWith("c.json, line 3: \"prot\" is not a setting"));
  const Text wrong_type = problem_in("{\"port\": 1,\r\n\"open\": \"yes\"}");
  EXPECT_THAT(wrong_type.english, EndsWith("c.json, line 2: \"open\" must be true or false"));
  EXPECT_THAT(wrong_type.chinese, EndsWith("c.json 第 2 行：\"open\" 必须是 true 或 false"));
  EXPECT_THAT(problem_in("{\n\"port\": 1\n\"open\": true}").english, HasSubstr("line 3: "));
  EXPECT_THAT(problem_in(R"({"name": "D:\RPE"})").english, HasSubstr("written twice"));
}

TEST_F(Settings, TheReaderKnowsWhatWasGivenEvenAtItsDefault) {
  const SettingReader reader = read(R"({"port": 8080})");
  EXPECT_TRUE(reader.is_given("port"));
  EXPECT_FALSE(reader.is_given("open"));
}

TEST_F(Settings, APrintedFileReadsBackAlsoWithABom) {
  name = "谱面 \"x\"";
  hosts = {"a"};
  const std::string text = settings_file_text(all);
  name.clear();
  hosts.clear();
  ASSERT_EQ(problem_in("\xEF\xBB\xBF" + text).english, "");
  EXPECT_EQ(name, "谱面 \"x\"");
  EXPECT_THAT(hosts, ElementsAre("a"));
}

TEST_F(Settings, AFileInNotepadsUtf16IsRead) {
  std::string little_endian;
  std::string big_endian;
  for (const char16_t unit :
       std::u16string_view(u"\uFEFF{\r\n// 注释\r\n\"name\": \"谱面\"}\r\n")) {
    const auto low = static_cast<char>(unit & 0xFF);
    const auto high = static_cast<char>(unit >> 8);
    little_endian += {low, high};
    big_endian += {high, low};
  }
  for (const std::string& contents : {little_endian, big_endian}) {
    name.clear();
    EXPECT_EQ(problem_in(contents).english, "");
    EXPECT_EQ(name, "谱面");
  }
}

TEST_F(Settings, AStrayByteIsRefusedInAValueButNotInAComment) {
  EXPECT_EQ(problem_in("{\"port\": 1} // \xFF\n").english, "");
  EXPECT_THAT(problem_in("{\n\"name\": \"\xFF\"}").english,
              EndsWith("line 2: the file must be saved as UTF-8"));
}

TEST_F(Settings, AFileInTheChineseCodePageIsReadWithAHint) {
  EXPECT_THAT(read("{\"name\": \"\xC6\xD7\xC3\xE6\"}").hint().value_or(Text{}).english,
              HasSubstr("GBK"));
  EXPECT_EQ(name, "谱面");
  EXPECT_FALSE(read("{\"name\": \"谱面\"}").hint());
}

}  // namespace
}  // namespace chartd
