#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "client/lib/client.hpp"
#include "client/lib/local_server.hpp"
#include "common/base/data_dir.hpp"
#include "common/base/text.hpp"
#include "common/os/path.hpp"
#include "tests/harness/daemon.hpp"
#include "tests/harness/raw_socket.hpp"
#include "tests/harness/sample_package.hpp"

// chartctl's languages, and how it finds its server.

namespace chartd::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Outcome run_chartctl(const Words& words, const Words& environment = {}) {
  return run(Words{os::to_utf8(program_path("chartctl"))} + words, environment);
}

/// In UTF-8, the common Chinese characters start with these bytes.
bool has_chinese(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char byte) { return byte >= 0xE4 && byte <= 0xE9; });
}

std::string unused_url() { return "http://127.0.0.1:" + std::to_string(free_port()) + "/"; }

/// Checks a command's help and that of its commands, and adds the name of each to `seen`.
void expect_help_in_chinese(const Words& command, Words& seen) {
  SCOPED_TRACE(testing::PrintToString(command));
  const Outcome outcome = run_chartctl(command + Words{"--help", "--lang", "zh"});
  ASSERT_EQ(outcome.status, 0);
  const std::string& help = outcome.output;
  EXPECT_THAT(help, AllOf(Not(testing::StartsWith("\n")), Not(HasSubstr("\n\n\n")),
                          Not(testing::EndsWith("\n\n"))))
      << "a paragraph is empty";
  std::string_view heading;
  for (const std::string_view line : split(help, '\n')) {
    if (line.empty()) continue;
    if (!line.starts_with(' ')) heading = line;
    if (heading == "示例：") continue;
    // The list of choices is in Chinese even where the help before it is not.
    EXPECT_TRUE(has_chinese(line.substr(0, line.find("可选：")))) << line;
    if (heading == "命令：" && line != heading) {
      const std::string name(split(trim(line), ' ').front());
      seen.push_back(name);
      expect_help_in_chinese(command + Words{name}, seen);
    }
  }
}

TEST(Chartctl, EveryCommandAndOptionHasItsHelpInChinese) {
  Words seen;
  expect_help_in_chinese({}, seen);
  EXPECT_THAT(seen, testing::IsSupersetOf({"check", "doctor", "room", "ready-check"}));
}

TEST(Chartctl, HelpFollowsTheSystemButTheManualDoesNot) {
  const Words chinese{"LC_ALL=zh_CN.UTF-8"};
  EXPECT_THAT(run_chartctl({"room", "--help"}, chinese).output, HasSubstr("用法：chartctl room"));
  EXPECT_FALSE(has_chinese(run_chartctl({"--help", "--lang", "en"}, chinese).output));
  for (const char* kind : {"man", "bash", "zsh", "fish"}) {
    const std::string text = run_chartctl({"--generate", kind}, chinese).output;
    EXPECT_THAT(text, HasSubstr("playtest"));
    EXPECT_FALSE(has_chinese(text)) << kind;
  }
}

TEST(Chartctl, EachMistakeIsToldInTheChosenLanguage) {
  const TempDir folder;
  const std::string absent = os::to_utf8(folder / "absent");
  const Words server{"CHARTD_SERVER=" + unused_url()};
  for (const Words& words : {Words{"chek"},
                             {"check"},
                             {"check", absent},
                             {"check", absent, "--typo"},
                             {"check", absent, "--jobs", "two"},
                             {"check", absent, "--jobs", "0"},
                             {"check", absent, "--target", "rpe"},
                             {"check", absent, "--ignore", "typo"},
                             {"check", absent, "--set", "typo=1"},
                             {"check", absent, "--set", "read_seconds=soon"},
                             {"check", absent, "--config", absent},
                             {"explain", "typo"},
                             {"fix", absent, "-o", absent + ".pez"},
                             {"floor", absent, "--at", "x"},
                             {"demo", "-o", absent + "/a.pez"},
                             {"pack", absent},
                             {"watch", absent},
                             {"diff", absent, absent},
                             {"push", absent},
                             {"list"},
                             {"list", "--format", "sarif"},
                             {"room", "loop", "1"},
                             {"clock", "--seconds", "0"},
                             {"bots", "-n", "0"}}) {
    SCOPED_TRACE(testing::PrintToString(words));
    const Outcome chinese = run_chartctl(words + Words{"--lang", "zh"}, server);
    const Outcome english = run_chartctl(words, server);
    EXPECT_EQ(chinese.status, 2);
    EXPECT_EQ(english.status, 2);
    EXPECT_TRUE(has_chinese(chinese.errors)) << chinese.errors;
    EXPECT_FALSE(has_chinese(english.errors)) << english.errors;
  }
}

TEST(Chartctl, EachCommandAnswersInChinese) {
  const Daemon daemon;
  const TempDir folder;
  const std::string package = os::to_utf8(folder / "a.pez");
  write_bytes(folder / "a.pez", Sample().package());
  for (const Words& words : {Words{"push", package},
                             {"list"},
                             {"pull", "-o", os::to_utf8(folder / "b.pez")},
                             {"pin", "current"},
                             {"use", "current"},
                             {"diff", "current", package},
                             {"playtest"},
                             {"room", "seek", "1"},
                             {"room", "status"},
                             {"room", "list"},
                             {"room", "create", "--room", "side"},
                             {"room", "remove", "--room", "side"},
                             {"bots", "-n", "1", "--seconds", "0.1"},
                             {"doctor"},
                             {"remove", "current"}}) {
    const Outcome outcome = daemon.chartctl(words + Words{"--lang", "zh"});
    EXPECT_EQ(outcome.errors, "") << words[0];
    const std::vector<std::string_view> lines = split(trim(outcome.output), '\n');
    const bool ends_in_table = words[0] == "list" || words.back() == "list";
    EXPECT_TRUE(has_chinese(ends_in_table ? lines.front() : lines.back())) << outcome.output;
  }
}

TEST(Chartctl, JsonKeepsItsKeysAndCodesInChinese) {
  const Daemon daemon;
  const std::string output = daemon.chartctl({"doctor", "--format", "json", "--lang", "zh"}).output;
  const Json port = Json::parse(split(output, '\n').front());
  EXPECT_EQ(port["check"], "port");
  EXPECT_EQ(port["status"], "ok");
  EXPECT_TRUE(has_chinese(port["message"].get<std::string>()));
}

TEST(Chartctl, EachRequestCarriesTheLanguage) {
  const auto request_of = [](const Words& words) {
    const ListeningSocket listener;
    const Process chartctl(Words{os::to_utf8(program_path("chartctl")), "--lang", "zh", "--server",
                                 "127.0.0.1:" + std::to_string(listener.port())} +
                           words);
    std::optional<RawSocket> connection;
    eventually([&] { return (connection = listener.accept()).has_value(); });
    return connection.value().read_through("\r\n\r\n");
  };
  EXPECT_THAT(request_of({"list"}), HasSubstr("Accept-Language: zh\r\n"));
  EXPECT_THAT(request_of({"clock"}), HasSubstr("/ws?lang=zh "));
}

TEST(Chartctl, APortOutOfRangeIsRefusedByName) {
  const Daemon daemon;
  // In 16 bits, this is the daemon's port.
  const std::string url = "http://127.0.0.1:" + std::to_string(daemon.port() + 65536);
  for (const char* command : {"list", "clock"}) {
    const Outcome outcome = run_chartctl({command, "--server", url});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors, AllOf(HasSubstr(url), HasSubstr("port from 1 to 65535")));
  }
}

TEST(Chartctl, ItFindsTheServerByTheDataFolder) {
  const Daemon daemon;
  const TempDir folder;
  write_bytes(folder / kAddressFileName, daemon.url() + "/\n");
  ASSERT_EQ(client::running_server_url(folder.path()), daemon.url() + "/");
  const Words environment{"CHARTD_DATA_DIR=" + os::to_utf8(folder.path())};
  const std::string id = daemon.upload(Sample().package());
  EXPECT_THAT(run_chartctl({"list"}, environment).output, HasSubstr(id.substr(0, 12)));
  EXPECT_EQ(run_chartctl({"list"}, environment + Words{"CHARTD_SERVER=" + unused_url()}).status, 2);
}

TEST(LocalServer, AStaleAddressIsNotUsed) {
  const TempDir folder;
  EXPECT_EQ(client::running_server_url(folder.path()), std::nullopt);
  const ListeningSocket silent;
  const Daemon daemon;
  for (const std::string& stale :
       {unused_url(), "http://127.0.0.1:" + std::to_string(silent.port()),
        daemon.url() + "/api/v1/other/", std::string("ftp://")}) {
    write_bytes(folder / kAddressFileName, stale);
    EXPECT_EQ(client::running_server_url(folder.path()), std::nullopt) << stale;
  }
}

TEST(LocalServer, TheTokenIsOnlyForThisMachine) {
  const TempDir folder;
  write_bytes(folder / kTokenFileName, "sesame\n");
  EXPECT_EQ(client::local_token({.url = "localhost:1"}, folder.path()), "sesame");
  EXPECT_EQ(client::local_token({.url = "http://charts.test"}, folder.path()), "");
}

TEST(ClientError, ItIsInEnglishUnlessTheEndpointHasALanguage) {
  const auto error_of = [](const client::Endpoint& endpoint) {
    try {
      client::Client(endpoint).charts();
    } catch (const client::Error& error) {
      return error.code() + (has_chinese(error.what()) ? " zh" : " en");
    }
    return std::string("no error");
  };
  EXPECT_EQ(error_of({.url = "ftp://"}), "bad-url en");
  EXPECT_EQ(error_of({.url = "ftp://", .language = "zh"}), "bad-url zh");
  EXPECT_EQ(error_of({.url = unused_url()}), "unreachable en");
  EXPECT_EQ(error_of({.url = unused_url(), .language = "zh"}), "unreachable zh");
}

}  // namespace
}  // namespace chartd::test
