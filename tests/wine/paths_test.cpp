// Paths as a Windows user types them. Under Wine, drive Z: is the root of the file system.

#include <gmock/gmock.h>

#include <algorithm>

#include "tests/harness/daemon.hpp"
#include "tests/harness/sample_package.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

std::string with_backslashes(const fs::path& path) {
  std::string text = "Z:" + path.string();
  std::ranges::replace(text, '/', '\\');
  return text;
}

Words spellings_of(const fs::path& folder) {
  const std::string slashes = "Z:" + folder.string();
  return {
      with_backslashes(folder), with_backslashes(folder) + "\\", slashes, slashes + "/",
      "z" + with_backslashes(folder.parent_path()).substr(1) + "/" + folder.filename().string()};
}

Outcome chartctl(const Words& arguments) {
  return run(Words{program_path("chartctl")} + arguments);
}

void save(const fs::path& folder, const Sample& sample) {
  for (const ZipEntry& file : sample.files()) write_bytes(folder / file.name, file.bytes);
}

bool comes_to_serve_a_chart(const Daemon& daemon) {
  return eventually([&] { return !daemon.current_id().empty(); });
}

struct Paths : testing::Test {
  Paths() { save(chart, {}); }

  /// 280 characters, and short enough for Linux in each part.
  fs::path deep(const fs::path& start) const {
    const std::string part(70, 'x');
    return start / part / part / part / part;
  }

  TempDir root;
  fs::path chart = root / "我的 谱面/群青 🎵";
};

TEST_F(Paths, ChartctlChecksPacksAndFixesInEachSpelling) {
  // Without a picture, a package breaks Phira even when it is fixed.
  for (const auto& [name, bytes] : sample_files()) write_bytes(chart / name, bytes);
  fs::remove(chart / "music.wav");
  const fs::path fixed = root / "修 2.pez";
  for (const std::string& folder : spellings_of(chart)) {
    SCOPED_TRACE(folder);
    const fs::path package = root / "包 1.pez";
    fs::remove(package);
    EXPECT_EQ(chartctl({"check", folder}).status, 0);
    EXPECT_THAT(chartctl({"pack", folder, "-o", with_backslashes(package)}).output,
                HasSubstr("包 1.pez"));
    EXPECT_EQ(chartctl({"check", "Z:" + package.string()}).status, 0);
    EXPECT_EQ(chartctl({"fix", folder, "-o", with_backslashes(fixed)}).status, 0);
    EXPECT_TRUE(fs::remove(fixed));
    EXPECT_THAT(chartctl({"fix", folder, "-o", with_backslashes(chart / "in.pez")}).errors,
                HasSubstr("input"));
  }
}

TEST_F(Paths, BothSystemsPackAFolderToTheSameBytes) {
  save(chart, {.more_files = {{"图/线.png", "x"}}});
  ASSERT_EQ(chartctl({"pack", chart, "-o", root / "windows.pez"}).status, 0);
  ASSERT_EQ(run({native_program_path("chartctl"), "pack", chart, "-o", root / "linux.pez"}).status,
            0);
  EXPECT_TRUE(read_bytes(root / "windows.pez") == read_bytes(root / "linux.pez"));
}

TEST_F(Paths, ChartdWatchesAndStoresInEachSpelling) {
  const fs::path data = root / "数据 夹";
  const Words watched = spellings_of(chart);
  const Words stored = spellings_of(data);
  for (std::size_t i = 0; i < watched.size(); ++i) {
    SCOPED_TRACE(watched[i]);
    fs::remove_all(data);
    const Daemon daemon({"--watch", watched[i], "--data-dir", stored[i]});
    ASSERT_TRUE(comes_to_serve_a_chart(daemon));
    EXPECT_TRUE(fs::exists(data / "packages" / (daemon.current_id() + ".skeleton")));
  }
}

TEST_F(Paths, APastedOneMayHaveQuotesAndATrailingBackslash) {
  const Daemon daemon;
  const Json source{{"kind", "watch"}, {"source", '"' + with_backslashes(chart) + "\\\""}};
  EXPECT_EQ(daemon.call("POST", "/api/v1/sources", dump(source)).status, 201);
  EXPECT_TRUE(comes_to_serve_a_chart(daemon));
}

TEST_F(Paths, AFileDeepInsideAChartFolderIsRead) {
  write_bytes(deep(chart) / "线.png", "x");
  EXPECT_THAT(chartctl({"check", with_backslashes(chart), "--format", "json"}).output,
              HasSubstr(deep("").string() + "/线.png"));
}

TEST_F(Paths, OneOfOver260CharactersIsRefusedByName) {
  const fs::path folder = deep(root.path()) / "深";
  save(folder, {});
  const std::string text = with_backslashes(folder);
  const auto names_it = AllOf(HasSubstr("深"), HasSubstr("too long"));
  for (const Words& command :
       {Words{program_path("chartctl"), "check", text},
        {program_path("chartctl"), "pack", text, "-o", root / "out.pez"},
        {program_path("chartctl"), "demo", "-o", text + "\\out.pez"},
        {program_path("chartd"), "--bind", "127.0.0.1", "--port", "0", "--data-dir", text},
        {program_path("chartd"), "--bind", "127.0.0.1", "--port", "0", "--data-dir", root / "data",
         "--watch", text}}) {
    Process program(command);
    ASSERT_TRUE(eventually([&] { return !program.is_running(); })) << command[1];
    EXPECT_NE(program.wait(), 0) << command[1];
    EXPECT_THAT(program.output() + program.errors(), names_it) << command[1];
  }
  const Json source{{"kind", "watch"}, {"source", text}};
  const HttpReply refusal = Daemon().call("POST", "/api/v1/sources", dump(source));
  EXPECT_EQ(verdict(refusal), "400 bad-source");
  EXPECT_THAT(refusal.body, names_it);
}

}  // namespace
}  // namespace chartd::test
