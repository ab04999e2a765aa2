#include <gmock/gmock.h>

#include "tests/harness/daemon.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::test {
namespace {

/// Fills a data folder by one program, stops it by `signal`, and reads the folder by the other.
void expect_to_open(const std::filesystem::path& writer, const std::filesystem::path& reader,
                    int signal) {
  const std::string package = Sample{.name = "群青", .more_files = {{"图/线.png", "x"}}}.package();
  Daemon daemon;
  daemon.stop(kSigTerm);
  std::filesystem::remove_all(daemon.data_dir());
  daemon.start(writer);
  const std::string chart = "/api/v1/charts/" + daemon.upload(package);
  daemon.call("POST", chart + "/marks", R"({"mark":"m","position":1,"comment":"看不清"})");
  daemon.call("PUT", "/api/v1/rooms/side", dump({{"chart", daemon.current_id()}}));
  const Json details = daemon.get_json(chart);
  const std::string floors = daemon.call("GET", chart + "/floor").body;
  const std::string token = daemon.token();
  daemon.stop(signal);

  daemon.start(reader);
  EXPECT_EQ(daemon.get_json(chart), details);
  EXPECT_EQ(daemon.call("GET", "/test.pez").body, package);
  EXPECT_EQ(daemon.call("GET", chart + "/files/图/线.png").body, "x");
  EXPECT_EQ(daemon.call("GET", chart + "/floor").body, floors);
  EXPECT_EQ(daemon.get_json(chart + "/playtest.json")["marks"][0]["comment"], "看不清");
  EXPECT_EQ(daemon.get_json("/api/v1/rooms/side")["timeline"]["segments"][0]["chart"],
            details["id"]);
  EXPECT_EQ(daemon.token(), token);
  EXPECT_EQ(daemon.call("PUT", "/test.pez", Sample{.notes = 9}.package()).status, 201);
}

TEST(DataFolder, OfLinuxOpensOnWindows) {
  expect_to_open(native_program_path("chartd"), program_path("chartd"), kSigTerm);
  expect_to_open(native_program_path("chartd"), program_path("chartd"), kSigKill);
}

TEST(DataFolder, OfWindowsOpensOnLinux) {
  expect_to_open(program_path("chartd"), native_program_path("chartd"), kSigTerm);
  expect_to_open(program_path("chartd"), native_program_path("chartd"), kSigKill);
}

TEST(Wine, IsWhatRunsTheServerOfTheseTests) {
  EXPECT_EQ(Daemon().get_json("/api/v1/server")["system"], "windows");
}

}  // namespace
}  // namespace chartd::test
