#include "server/sources/source_input.hpp"

#include <gmock/gmock.h>

#include "common/os/path.hpp"
#include "server/sources/rpe_folders.hpp"
#include "tests/support/paths.hpp"

namespace chartd::server {
namespace {

using testing::HasSubstr;

/// The checked place, or the English refusal.
std::string pasted(FeedKind kind, const std::string& text,
                   os::System system = os::System::linux_system) {
  const Outcome<Source> source = checked_source({kind, text}, 8081, system);
  return source ? source->place : source.error().message.english;
}

std::filesystem::path install_rpe(const std::filesystem::path& folder) {
  test::write_bytes(folder / "PhiEdit.exe", "MZ");
  std::filesystem::create_directories(folder / "Resources");
  return folder / "Resources";
}

TEST(PastedSource, EverySpellingOfRpesFolderMeansItsResources) {
  const test::TempDir disk;
  const std::string resources = os::to_utf8(install_rpe(disk / "我的 RPE"));
  const std::string rpe = os::to_utf8(disk / "我的 RPE");
  for (const std::string& text :
       {rpe, rpe + "/", " \"" + rpe + "\"\r\n", "“" + rpe + "”", "'" + rpe + "/'",
        rpe + "/PhiEdit.exe", rpe + "/./Resources/", resources}) {
    EXPECT_EQ(pasted(FeedKind::watch, text), resources) << text;
  }
}

TEST(PastedSource, WhatIsNoFolderIsRefusedByName) {
  const test::TempDir disk;
  test::write_bytes(disk / "chart.json", "{}");
  EXPECT_THAT(pasted(FeedKind::watch, os::to_utf8(disk / "chart.json")), HasSubstr("is a file"));
  EXPECT_THAT(pasted(FeedKind::watch, os::to_utf8(disk / "gone")), HasSubstr("cannot be opened"));
  EXPECT_THAT(pasted(FeedKind::watch, "RPE"), HasSubstr("\"RPE\" is not a full path"));
  for (const std::string& text :
       {std::string("\"\""), std::string("/a\0b", 4), std::string(5000, '/')}) {
    EXPECT_THAT(pasted(FeedKind::watch, text), HasSubstr("Give a path"));
  }
}

TEST(PastedSource, UnderWslADriveLetterGetsItsMountPoint) {
  EXPECT_THAT(pasted(FeedKind::watch, R"("D:\RPE\Resources")", os::System::wsl),
              HasSubstr("/mnt/d/RPE/Resources"));
  EXPECT_FALSE(wsl_path_hint("/mnt/d/RPE", os::System::wsl));
  EXPECT_FALSE(wsl_path_hint(R"(D:\RPE)", os::System::windows));
}

TEST(PastedSource, AnAddressMustBePlainHttpAndNotOurOwn) {
  EXPECT_EQ(pasted(FeedKind::follow, " localhost:8080 "), "http://localhost:8080");
  EXPECT_THAT(pasted(FeedKind::follow, "https://localhost"), HasSubstr("not a plain http"));
  EXPECT_THAT(pasted(FeedKind::follow, "localhost:99999"), HasSubstr("not a plain http"));
  EXPECT_THAT(pasted(FeedKind::follow, "http://127.0.0.1:8081/"), HasSubstr("own address"));
}

TEST(FindingRpe, LooksThreeLevelsDownAndListsEachOnce) {
  const test::TempDir disk;
  const std::filesystem::path deep = install_rpe(disk / "Games" / "RPE" / "RPE");
  const std::filesystem::path shallow = install_rpe(disk / "编辑器");
  install_rpe(disk / "a/b/c/too deep");
  install_rpe(disk / "$Recycle.Bin/RPE");
  std::filesystem::create_directories(disk / "Other program/Resources");
  EXPECT_THAT(find_rpe_resources({disk / "absent", disk.path(), disk / "Games"}),
              testing::ElementsAre(shallow, deep));
}

}  // namespace
}  // namespace chartd::server
