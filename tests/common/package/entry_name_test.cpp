// In GBK, 图 is the two bytes CD BC. Those are valid UTF-8 too, for ͼ.

#include <gmock/gmock.h>

#include "common/derive/fix/fix.hpp"
#include "common/derive/pack/pack.hpp"
#include "common/derive/player/staging.hpp"
#include "common/package/package.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

/// A package whose file has these bytes for a name, and whose chart calls it `texture`.
Files files_with_texture(const std::string& texture) {
  Json chart = sample_chart();
  set_texture(chart["judgeLineList"][0], texture);
  Files files = sample_files(chart);
  files["\xCD\xBC.png"] = png_header(8, 8);
  return files;
}

std::vector<std::string> listed_names(const Inspection& inspection) {
  std::vector<std::string> names;
  names.reserve(inspection.files.size());
  for (const PackageFile& file : inspection.files) names.push_back(file.name);
  return names;
}

TEST(NameValidBothWays, IsListedAsTheChartSpellsIt) {
  for (const std::string top_folder : {"", "top/"}) {
    for (const std::string texture : {"图.png", "ͼ.png"}) {
      SCOPED_TRACE(top_folder + texture);
      const Inspection found =
          inspect_bytes(raw_zip(entries_of(files_with_texture(texture), top_folder)));
      EXPECT_THAT(listed_names(found),
                  testing::ElementsAre("chart.json", "cover.png", "info.txt", "song.wav", texture));
      EXPECT_EQ(found.findings.count(Rule::asset_missing), 0);
      EXPECT_EQ(found.findings.count(Rule::asset_unused), 0);
      EXPECT_EQ(found.findings.count(Rule::package_name_encoding, Breaks::nothing),
                texture == "图.png" ? 1 : 0);
    }
  }
}

// A catalogue may have stored either name.
TEST(NameValidBothWays, IsFoundUnderBothWhateverTheOtherNamesAre) {
  const TempDir folder;
  for (const char* encoding : {"UTF-8", "GBK"}) {
    write_bytes(folder / "a.zip",
                zip_of({{"\xCD\xBC.png", "1"}, {encoded("群青", encoding), "2"}}));
    const Package package(folder / "a.zip", {});
    for (const char* name : {"图.png", "ͼ.png", "图.PNG"}) {
      ASSERT_NE(package.find(name), nullptr) << encoding << name;
      EXPECT_EQ(package.read(*package.find(name)), "1");
    }
  }
}

TEST(NameValidBothWays, YieldsToTheUtf8MarkAndToAFileOfThatName) {
  constexpr std::uint16_t kUtf8Mark = 0x800;
  const TempDir folder;
  write_bytes(folder / "marked.zip", raw_zip({{.name = "ͼ.png", .flags = kUtf8Mark}}));
  EXPECT_EQ(Package(folder / "marked.zip", {}).find("图.png"), nullptr);
  write_bytes(folder / "both.zip", zip_of({{"ͼ.png", "1"}, {"图.png", "2"}}));
  const Package both(folder / "both.zip", {});
  EXPECT_EQ(both.read(*both.find("ͼ.png")), "1");
  EXPECT_EQ(both.read(*both.find("图.png")), "2");
}

TEST(NameValidBothWays, IsWrittenByFixAndPackAsTheChartSpellsIt) {
  const TempDir folder;
  const Files files = files_with_texture("图.png");
  write_bytes(folder / "in.pez", zip_of(files));
  const FixResult fixed =
      fix_for_phira({.input = {.path = folder / "in.pez"}, .output = folder / "fixed.pez"});
  EXPECT_THAT(fired(fixed.inspection), testing::IsEmpty());
  EXPECT_EQ(files_in(folder / "fixed.pez").at("图.png"), png_header(8, 8));

  for (const auto& [name, bytes] : files) write_bytes(folder / ("chart/" + name), bytes);
  EXPECT_TRUE(pack_folder({.path = folder / "chart"}, folder / "packed.pez").report.ok);
  EXPECT_EQ(files_in(folder / "packed.pez").at("图.png"), png_header(8, 8));
}

TEST(NameValidBothWays, IsGivenToThePlayerAsItIsListed) {
  const TempDir folder;
  write_bytes(folder / "in.pez", zip_of(files_with_texture("图.png")));
  const Inspection loaded = load({.path = folder / "in.pez"});
  const Package package(folder / "in.pez", {});
  EXPECT_EQ(staging_of(package, loaded, {}).file_name("图.PNG"), "图.png");
  for (const std::string listed : {"图.png", "ͼ.png"}) {
    EXPECT_EQ(staging_of(package, loaded, {}, std::vector{listed}).file_name("图.png"), listed);
  }
}

}  // namespace
}  // namespace chartd::test
