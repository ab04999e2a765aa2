// chartd.exe as Explorer starts it: in a console of its own, and with no flags.

#include <gmock/gmock.h>

#include <chrono>
#include <thread>

#include "common/base/data_dir.hpp"
#include "common/net/http_client.hpp"
#include "common/os/machine.hpp"
#include "common/os/path.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/sample_chart.hpp"
#include "tests/windows/console_program.hpp"

namespace chartd::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

fs::path beside_this_program(const wchar_t* name) {
  std::wstring own(MAX_PATH, L'\0');
  own.resize(::GetModuleFileNameW(nullptr, own.data(), MAX_PATH));
  return fs::path(own).replace_filename(name);
}

struct DoubleClick : testing::Test {
  DoubleClick() {
    fs::create_directories(local_app_data);
    ::SetEnvironmentVariableW(L"LOCALAPPDATA", local_app_data.c_str());
    // A test must not take the usual port, or be open to the network.
    ::SetEnvironmentVariableW(L"CHARTD_BIND", L"127.0.0.1");
    ::SetEnvironmentVariableW(L"CHARTD_PORT", L"0");
    ::SetEnvironmentVariableW(L"CHARTD_LANG", nullptr);
  }

  bool comes_to_listen() {
    return eventually([&] { return !(address = read_address(data_dir)).empty(); });
  }

  Json get(const std::string& target) const {
    return Json::parse(http_call(parse_web_url(address).value(), {.target = target}).body);
  }

  bool comes_to_serve_from(const std::string& source) const {
    return eventually([&] { return get("/api/v1/charts/current").value("source", "") == source; });
  }

  /// Whether the browser comes to have opened this many pages of the server.
  bool browser_comes_to_open(int pages) const {
    const std::string port = ":" + parse_web_url(address).value().port + "/";
    return eventually([&] {
      const std::string log = read_bytes(browser_log);
      int count = 0;
      for (auto at = log.find(port); at != std::string::npos; at = log.find(port, at + 1)) ++count;
      return count == pages;
    });
  }

  const fs::path chartd = beside_this_program(L"chartd.exe");
  /// tests/wine/wine.sh makes a default browser that writes each address to this file.
  const fs::path browser_log = os::path_from_utf8(os::environment("CHARTD_BROWSER_LOG").value());
  const TempDir home;
  const fs::path local_app_data = home / "张 三/AppData/Local";
  const fs::path data_dir = local_app_data / "chartd";
  std::string address;
};

TEST_F(DoubleClick, ServesTheDemoAndOpensTheDesk) {
  const ConsoleProgram window(chartd);
  ASSERT_TRUE(comes_to_listen());
  EXPECT_TRUE(comes_to_serve_from("demo"));
  EXPECT_TRUE(browser_comes_to_open(1));
  EXPECT_EQ(get("/api/v1/server")["system"], "windows");
  EXPECT_TRUE(eventually([&] { return window.screen().find("▀") != std::string::npos; }))
      << window.screen();
  EXPECT_THAT(window.screen(), testing::Not(HasSubstr("/api/v1/server")));
  EXPECT_FALSE(window.has_quick_edit());
}

TEST_F(DoubleClick, ASecondOneOpensTheFirstOnesDesk) {
  const ConsoleProgram first(chartd);
  ASSERT_TRUE(comes_to_listen());
  ASSERT_TRUE(browser_comes_to_open(1));
  EXPECT_EQ(ConsoleProgram(chartd).wait(), 0);
  EXPECT_TRUE(browser_comes_to_open(2));
  EXPECT_EQ(first.wait(0), std::nullopt);
}

TEST_F(DoubleClick, ADroppedFolderIsWatchedAndADroppedPackageIsPublished) {
  for (const auto& [name, bytes] : sample_files()) write_bytes(home / ("我的 谱面/" + name), bytes);
  const ConsoleProgram window(chartd, {home / "我的 谱面"});
  ASSERT_TRUE(comes_to_listen());
  ASSERT_TRUE(comes_to_serve_from("watch"));

  Json chart = sample_chart();
  chart["judgeLineList"][0]["notes"].push_back(note(6));
  write_bytes(home / "新 谱面.pez", zip_of(sample_files(chart)));
  EXPECT_EQ(ConsoleProgram(chartd, {home / "新 谱面.pez"}).wait(), 0);
  EXPECT_EQ(get("/api/v1/charts/current")["chart"]["notes"], 2);
}

TEST_F(DoubleClick, ARunningRpeIsOfferedAndOnceAddedIsRemembered) {
  // Any program that keeps running will do for RPE.
  const fs::path rpe = home / "游戏/RPE 1.6";
  for (const auto& [name, bytes] : sample_files()) write_bytes(rpe / "Resources/1" / name, bytes);
  fs::copy_file(os::path_from_utf8(os::environment("COMSPEC").value()), rpe / "PhiEdit.exe");
  const ConsoleProgram editor(rpe / "PhiEdit.exe");
  const Json resources{{"kind", "watch"}, {"source", os::to_utf8(rpe / "Resources")}};
  {
    const ConsoleProgram window(chartd);
    ASSERT_TRUE(comes_to_listen());
    EXPECT_THAT(get("/api/v1/sources/found")["found"], testing::Contains(resources));
    const Json source{{"kind", "watch"}, {"source", os::to_utf8(rpe)}};
    const HttpCall add{.method = "POST", .target = "/api/v1/sources", .body = source.dump()};
    EXPECT_EQ(http_call(parse_web_url(address).value(), add).status, 201);
    EXPECT_TRUE(comes_to_serve_from("watch"));
    ASSERT_EQ(window.close_window(), 0);
  }
  const ConsoleProgram window(chartd);
  ASSERT_TRUE(comes_to_listen());
  EXPECT_EQ(get("/api/v1/sources")["sources"][0]["source"], resources["source"]);
}

TEST_F(DoubleClick, TheReasonForAFailedStartStaysUntilAKeyIsPressed) {
  write_bytes(data_dir, "a file where the folder should be");
  const ConsoleProgram window(chartd);
  constexpr DWORD kTimeToFailMs = 3000;
  ASSERT_EQ(window.wait(kTimeToFailMs), std::nullopt);
  EXPECT_TRUE(eventually([&] { return window.screen().find("key") != std::string::npos; }))
      << window.screen();
  EXPECT_THAT(window.screen(), HasSubstr("张 三"));
  window.press_key();
  EXPECT_EQ(window.wait(), 1);
}

TEST_F(DoubleClick, ClosingTheWindowStopsItCleanly) {
  const ConsoleProgram window(chartd);
  ASSERT_TRUE(comes_to_listen());
  ASSERT_TRUE(comes_to_serve_from("demo"));
  EXPECT_EQ(window.close_window(), 0);
  EXPECT_EQ(read_address(data_dir), "");
  // SQLite removes its log only when the catalogue is closed.
  EXPECT_FALSE(fs::exists(data_dir / "catalogue.sqlite3-wal"));
}

}  // namespace
}  // namespace chartd::test
