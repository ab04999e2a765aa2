#include "server/app/command_line.hpp"

#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "common/os/path.hpp"
#include "tests/support/paths.hpp"

namespace chartd::server {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class CommandLine : public testing::Test {
 protected:
  using Words = std::vector<std::string>;

  static constexpr Launch kDoubleClick{.is_double_click = true, .is_terminal = true};
  static constexpr Launch kTerminal{.is_terminal = true};

  static Invocation invocation_of(Words words, const Launch& launch = {}) {
    words.insert(words.begin(), "chartd");
    return std::get<Invocation>(read_command_line(words, launch));
  }

  /// All that is printed for a command line that must end with `status`.
  static std::string printed(Words words, int status) {
    words.insert(words.begin(), "chartd");
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    const auto result = read_command_line(words, {});
    const std::string errors = testing::internal::GetCapturedStderr();
    const std::string output = testing::internal::GetCapturedStdout();
    EXPECT_THAT(result, testing::VariantWith<int>(status)) << words.back();
    return output + errors;
  }

  std::string settings_file(const std::string& text) const {
    test::write_bytes(folder_ / "c.json", text);
    return os::to_utf8(folder_ / "c.json");
  }

 private:
  test::TempDir folder_;
};

TEST_F(CommandLine, ASettingThatIsGivenAtItsDefaultCountsAsGiven) {
  EXPECT_FALSE(invocation_of({}).is_port_chosen);
  EXPECT_TRUE(invocation_of({"--port", "8080"}).is_port_chosen);
  EXPECT_TRUE(invocation_of({"--config", settings_file(R"({"port": 8080})")}).is_port_chosen);
  EXPECT_TRUE(invocation_of({}).settings.trust_loopback);
  EXPECT_FALSE(invocation_of({"--public-url", "http://a.test"}).settings.trust_loopback);
  EXPECT_TRUE(
      invocation_of({"--public-url", "http://a.test", "--trust-loopback"}).settings.trust_loopback);
}

TEST_F(CommandLine, ADoubleClickOpensTheDeskWithTheDemoUnlessTheyAreGiven) {
  const Settings clicked = invocation_of({}, kDoubleClick).settings;
  EXPECT_TRUE(clicked.open && clicked.demo);
  const Settings typed = invocation_of({}, kTerminal).settings;
  EXPECT_FALSE(typed.open || typed.demo);
  const Settings given =
      invocation_of({"--no-open", "--config", settings_file(R"({"demo": false})")}, kDoubleClick)
          .settings;
  EXPECT_FALSE(given.open || given.demo);
}

TEST_F(CommandLine, ATerminalLogsRequestsOnlyIfAsked) {
  EXPECT_TRUE(invocation_of({}).settings.log_requests);
  EXPECT_FALSE(invocation_of({}, kTerminal).settings.log_requests);
  EXPECT_TRUE(invocation_of({"--log-requests"}, kTerminal).settings.log_requests);
}

TEST_F(CommandLine, ThePrintedSettingsDoNotDependOnTheLaunch) {
  Settings piped = invocation_of({"--print-config"}).settings;
  Settings clicked = invocation_of({"--print-config"}, kDoubleClick).settings;
  EXPECT_EQ(settings_file_text(settings_of(clicked)), settings_file_text(settings_of(piped)));
}

TEST_F(CommandLine, TheInstalledSettingsFileHasTheDefaults) {
  Settings defaults{.trust_loopback = false};
  EXPECT_THAT(test::read_bytes(test::source_path("config/chartd.json")),
              testing::EndsWith(settings_file_text(settings_of(defaults))));
}

TEST_F(CommandLine, PathsAreTakenAsTheyAre) {
  const Invocation invocation = invocation_of(
      {"谱面 a,b", "--watch", "c,d", "[IN,AT]", "--demo", "/RPE", "--watch=[e]", "--", "--f"});
  Words paths;
  for (const auto& path : invocation.paths) paths.push_back(os::to_generic_utf8(path));
  EXPECT_THAT(paths, ElementsAre("谱面 a,b", "[IN,AT]", "/RPE", "--f"));
  EXPECT_THAT(invocation.settings.watch, ElementsAre("c,d", "[e]"));
}

TEST_F(CommandLine, EachMistakeIsNamedInBothLanguages) {
  struct Mistake {
    Words words;
    std::string english;
    std::string chinese;
  };
  const std::vector<Mistake> mistakes{
      {{"--prot", "1"}, R"("--prot" is not an option)", R"("--prot" 不是 chartd 的选项)"},
      {{"--port"}, "--port needs a value", "--port 后面缺少值"},
      {{"--port", "99999"}, "from 0 to 65535", "--port 必须是 0 到 65535 之间的整数"},
      {{"--mdns=maybe"}, "--mdns must be true or false", "--mdns 必须是 true 或 false"},
      {{"--generate", "csh"}, "one of man, bash", "--generate 必须是 man, bash"},
      {{"--bind", "home"}, "bind must be an IP address", "bind 必须是 IP 地址"},
      {{"--trusted-proxies", "10.0.0.0/33"}, "or networks", "网段"},
      {{"--rule-severity", "typo=off"}, "is not a rule", "不是规则"},
      {{"--config", "absent.json"}, "cannot open absent.json", "无法打开 absent.json"},
      {{"--validate-only", "a.pez"}, "the path a.pez", "路径 a.pez"},
      {{"--check-config", "c.json"}, "with --config", "请用 --config"},
      {{""}, "must not be empty", "不能为空"}};
  for (Mistake mistake : mistakes) {
    mistake.words.insert(mistake.words.begin(), "--lang=en");
    EXPECT_THAT(printed(mistake.words, 2), HasSubstr(mistake.english));
    mistake.words.front() = "--lang=zh";
    EXPECT_THAT(printed(mistake.words, 2), HasSubstr(mistake.chinese));
  }
  EXPECT_THAT(printed({"--lang", "fr"}, 2), HasSubstr("lang"));
}

TEST_F(CommandLine, AFileIsBlamedOnlyForItsOwnValuesAndInItsOwnLanguage) {
  const std::string file = settings_file("{\"bind\": \"home\",\n\"lang\": \"zh\"}");
  EXPECT_THAT(printed({"--config", file}, 2), HasSubstr("c.json 第 1 行：bind"));
  EXPECT_THAT(printed({"--config", file, "--bind", "work"}, 2), Not(HasSubstr("c.json")));
  EXPECT_THAT(printed({"--config", settings_file(R"({"a": 1, "lang": "zh"})")}, 2),
              HasSubstr("不是设置项"));
}

TEST_F(CommandLine, HelpFollowsTheLanguageWhereverThatIsGiven) {
  const std::string help = printed({"--help", "--lang", "zh"}, 0);
  EXPECT_THAT(help, AllOf(HasSubstr("用法：chartd"), HasSubstr("\n限制：\n"),
                          HasSubstr("--open, --no-open"), Not(HasSubstr("Options"))));
  EXPECT_EQ(printed({"--lang", "zh", "-h"}, 0), help);
  const std::string file = settings_file(R"({"lang": "zh", "port": 1})");
  EXPECT_EQ(printed({"--config", file, "--help"}, 0), help);
  EXPECT_THAT(printed({"--config", file, "--help", "--lang", "en"}, 0), HasSubstr("Usage: chartd"));
}

TEST_F(CommandLine, EverySettingHasItsHelpInChinese) {
  Settings settings;
  for (const Setting& setting : settings_of(settings)) {
    EXPECT_THAT(std::string(setting.help.chinese), testing::EndsWith("。")) << setting.key;
  }
}

TEST_F(CommandLine, TheManualAndTheCompletionsStayInEnglish) {
  for (const char* kind : {"man", "bash", "zsh", "fish"}) {
    const std::string text = printed({"--generate", kind, "--lang", "zh"}, 0);
    EXPECT_EQ(text, printed({"--generate", kind, "--lang", "en"}, 0));
    EXPECT_THAT(text, AllOf(HasSubstr("mdns"), Not(HasSubstr("。"))));
  }
}

}  // namespace
}  // namespace chartd::server
