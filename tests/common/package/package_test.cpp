#include "common/package/package.hpp"

#include <gmock/gmock.h>

#include "common/base/sha256.hpp"
#include "common/check/report.hpp"
#include "common/os/machine.hpp"
#include "common/package/zip_writer.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string replaced(std::string text, std::string_view old, std::string_view fresh) {
  for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + fresh.size())) {
    text.replace(at, old.size(), fresh);
  }
  return text;
}

void expect_the_sample(const Inspection& found) {
  ASSERT_TRUE(make_report(found).ok) << report_json(make_report(found));
  EXPECT_EQ(found.info.name, "群青");
  EXPECT_EQ(found.info.level, "IN Lv.12");
  EXPECT_EQ(found.info.charter, "Sample");
  EXPECT_EQ(found.chart->meta.name, "群青");
  EXPECT_EQ(found.music_seconds, 10);
  EXPECT_FALSE(found.info.illustration.empty());
  EXPECT_THAT(found.floors->lines.at(0).notes.floor, ElementsAre(20));
}

void expect_the_sample_with(const std::string& name, const std::string& bytes) {
  Files files = sample_files();
  files.erase("info.txt");
  // Decoys, so that only a file that is really read leads to the right ones.
  files["other.json"] = R"({"judgeLineList": []})";
  files["other.wav"] = wav_bytes(1);
  if (name == "chart.json") files["info.txt"] = sample_files()["info.txt"];
  files[name] = bytes;
  const Inspection found = inspect_bytes(zip_of(files));
  expect_the_sample(found);
  EXPECT_EQ(found.info.composer, "作曲");
}

TEST(Packages, TheCleanOneHasNoFindingAndListsItsFiles) {
  const std::string zip = zip_of(sample_files());
  const Inspection found = inspect_bytes(zip);
  expect_the_sample(found);
  EXPECT_THAT(fired(found), ElementsAre());
  EXPECT_EQ(found.id, sha256_hex(zip));
  EXPECT_EQ(found.series, "42");
  ASSERT_EQ(found.files.size(), 4);
  for (const PackageFile& file : found.files) {
    EXPECT_EQ(file.sha256, sha256_hex(sample_files().at(file.name)));
    EXPECT_EQ(file.size, sample_files().at(file.name).size());
    EXPECT_TRUE(file.used);
  }
}

TEST(Packages, AnyWayOfPackingGivesTheSameChart) {
  for (const std::string& prefix :
       {std::string("top/"), std::string("top\\"), std::string("./"), std::string("a/b/"),
        encoded("谱面/", "GBK"), encoded("乗\\", "GBK")}) {
    SCOPED_TRACE(prefix);
    auto entries = entries_of(sample_files(), prefix);
    entries.push_back({"__MACOSX/top/._chart.json", "junk"});
    entries.push_back({".DS_Store", "junk"});
    entries.push_back({prefix + "AutoSave_1.json", R"({"judgeLineList": []})"});
    const Inspection found = inspect_bytes(raw_zip(entries));
    expect_the_sample(found);
    EXPECT_EQ(found.files.size(), 5);
  }
}

TEST(Packages, WithNoInfoFileTheContentTellsWhichIsWhich) {
  Files files = sample_files();
  expect_the_sample(inspect_bytes(zip_of({{"AutoSave_1.json", R"({"judgeLineList": []})"},
                                          {"extra.json", "{}"},
                                          {"a.txt", files["chart.json"]},
                                          {"b.png", files["song.wav"]},
                                          {"c.ogg", files["cover.png"]}})));
}

TEST(Packages, NamesMatchInAnyLetterCase) {
  Files files = sample_files();
  const Inspection found = inspect_bytes(zip_of({{"INFO.TXT", files["info.txt"]},
                                                 {"Chart.JSON", files["chart.json"]},
                                                 {"b.json", files["chart.json"]},
                                                 {"Song.wav", files["song.wav"]},
                                                 {"b.wav", wav_bytes(1)},
                                                 {"COVER.png", files["cover.png"]}}));
  expect_the_sample(found);
  EXPECT_EQ(found.info.chart, "Chart.JSON");
}

TEST(Packages, AGbkNameThatIsAlsoUtf8IsReadAsTheInfoFileSpellsIt) {
  Files files = sample_files();
  files["info.txt"] = replaced(files["info.txt"], "song.wav", "模.wav");
  files[encoded("模.wav", "GBK")] = files.extract("song.wav").mapped();
  files["é.wav"] = wav_bytes(1);
  auto entries = entries_of(files);
  std::ranges::find(entries, "é.wav", &RawEntry::name)->flags = 0x800;
  const Inspection found = inspect_bytes(raw_zip(entries));
  expect_the_sample(found);
  EXPECT_EQ(found.info.music, "模.wav");
  EXPECT_EQ(found.files.at(3).name, "é.wav");
}

TEST(Packages, ANameInNoKnownEncodingStaysOneFile) {
  Files files = sample_files();
  files["\xFF.txt"] = "x";
  const Inspection found = inspect_bytes(zip_of(files));
  expect_the_sample(found);
  EXPECT_EQ(found.files.at(0).name, "%FF.txt");
}

TEST(Packages, AFolderIsReadLikeItsZip) {
  const TempDir folder;
  for (const auto& [name, bytes] : sample_files()) write_bytes(folder / name, bytes);
  write_bytes(folder / ".git/config", "x");
  const Inspection found = inspect({folder.path()});
  expect_the_sample(found);
  EXPECT_THAT(fired(found), ElementsAre());
  EXPECT_EQ(found.id.size(), 64);
}

TEST(Packages, TextGivesTheSameInAnyEncodingAndWithAnyLineEnd) {
  const Files texts{
      {"chart.json", sample_chart().dump(2)},
      {"info.txt", sample_files()["info.txt"]},
      {"info.yml", "name: 群青\nchart: chart.json\nmusic: 'song.wav'\ncomposer: \"作曲\"\n"},
      {"info.csv", "Chart,Music,Name,Artist\nchart.json,song.wav,群青,作曲\n"}};
  for (const auto& [name, text] : texts) {
    for (const char* line_end : {"\n", "\r\n", "\r"}) {
      const std::string lines = replaced(text, "\n", line_end);
      for (const std::string encoding : {"UTF-8", "UTF-16LE", "UTF-16BE", "GBK"}) {
        SCOPED_TRACE(testing::Message() << name << " " << encoding << " " << Json(line_end).dump());
        expect_the_sample_with(name, encoded(lines, encoding));
        if (encoding != "GBK") {
          expect_the_sample_with(name, encoded("\uFEFF" + lines, encoding));
        } else if (os::this_system() != os::System::windows) {
          // Only GB18030 has a BOM, and Windows reads code page 936.
          expect_the_sample_with(name, "\x84\x31\x95\x33" + encoded(lines, encoding));
        }
      }
    }
  }
}

TEST(Packages, InfoTxtAsPeopleTypeIt) {
  const std::string clean = sample_files()["info.txt"];
  for (const std::string& text :
       {replaced(clean, ": ", "："), replaced(clean, ": ", ":"), replaced(clean, ": ", " :\t"),
        replaced(clean, "\n", " \n\n"), replaced(clean, "Song", "MUSIC"), clean.substr(2),
        replaced(clean, "Composer", "musician"), replaced(clean, "\nC", "\n　C")}) {
    SCOPED_TRACE(text);
    expect_the_sample_with("info.txt", text);
  }
}

TEST(Packages, InfoCsvAsSpreadsheetsSaveIt) {
  const std::string header = "Chart,Music,Artist,AspectRatio\n";
  const std::string record = "chart.json,song.wav,作曲,1.5E+00\n";
  const std::vector<std::string> texts{
      replaced(header + record, ",", ";"),
      replaced(header + record, ",", "\t"),
      "sep=;\n" + replaced(header + record, ",", ";"),
      "My chart,,,\n\n" + header + record,
      header + "\n,,,\n" + record + ",,,\n\n",
      header + "谱面,音乐,曲师,宽高比\n" + record,
      header + record + header,
      header + "other.json,other.wav,\"a, \"\"b\"\"\nc\",1\n" + record,
      header + record + "exported today\n",
      header + record + "Total,,,1.5\n",
      "chart , MUSIC,artist\n\"chart.json\", \"song.wav\",作曲"};
  for (const std::string& text : texts) {
    SCOPED_TRACE(text);
    expect_the_sample_with("info.csv", text);
  }
}

TEST(Packages, TheFirstSourceThatGivesAFieldWins) {
  Files files = sample_files();
  files["info.yml"] = "name: 'Yml: 1'\nlevel: null\noffset: -0.25\n";
  files["info.csv"] = "Name;Level;Illustrator;AspectRatio\nCsv;EZ;Painter;1,5\n";
  const Inspection found = inspect_bytes(zip_of(files));
  EXPECT_EQ(found.info.name, "Yml: 1");
  EXPECT_EQ(found.info.level, "IN Lv.12");
  EXPECT_EQ(found.info.illustrator, "Painter");
  EXPECT_EQ(found.info.aspect_ratio, 1.5);
  EXPECT_EQ(found.offset_seconds, -0.25);
}

TEST(Packages, OneBadLineOfInfoYmlDoesNotCostTheOthers) {
  Files files = sample_files();
  files["info.yml"] = "name: Re: Start\noffset: 0.5 # s\naspectRatio: wide\n";
  const Inspection found = inspect_bytes(zip_of(files));
  EXPECT_EQ(found.info.name, "Re: Start");
  EXPECT_EQ(found.offset_seconds, 0.5);
  EXPECT_EQ(found.info.aspect_ratio, 16.0 / 9);
  EXPECT_EQ(found.findings.count(Rule::info_syntax), 2);
  EXPECT_EQ(first_finding(found, Rule::info_syntax).place.text_line, 1);
}

TEST(Packages, AZipInAZipIsNamedAsTheCause) {
  const Inspection found = inspect_bytes(zip_of({{"song.pez", zip_of(sample_files())}}));
  EXPECT_THAT(first_finding(found, Rule::chart_missing).message.english, HasSubstr("song.pez"));
}

TEST(Packages, AChartOfPbcOrPhichainIsRefusedByName) {
  const Files charts{
      {"PBC", little_endian_bytes(0x3E4CCCCD, 4) + "\x18\x02\x01" + std::string(40, '\0')},
      {"phichain", R"({"format": 6, "offset": 0.0, "bpm_list": [], "lines": []})"}};
  for (const auto& [format, bytes] : charts) {
    Files named = sample_files();
    named["chart.json"] = bytes;
    Files unnamed = named;
    unnamed.erase("info.txt");
    unnamed["meta.json"] = "{}";
    for (const std::string& input : {bytes, zip_of(named), zip_of(unnamed)}) {
      const Report report = make_report(inspect_bytes(input));
      EXPECT_FALSE(report.ok);
      EXPECT_THAT(report.findings.at(0).message.english, HasSubstr(format));
    }
  }
}

TEST(Packages, AnUploadMustBeAPackage) {
  const Inspection found = inspect_bytes(sample_chart().dump(), {.require_package = true});
  EXPECT_THAT(first_finding(found, Rule::package_unreadable).message.english,
              HasSubstr("bare chart"));
  EXPECT_THAT(fired(inspect_bytes(sample_chart().dump())), ElementsAre());
}

TEST(Packages, EveryCutOfAZipIsAnErrorAndNoCrash) {
  Files files = sample_files();
  files["song.wav"] = wav_bytes(0.01);
  const std::string zip = zip_of(files);
  for (std::size_t size = 0; size < zip.size(); size += 13) {
    EXPECT_THAT(fired(inspect_bytes(zip.substr(0, size))), ElementsAre("package-unreadable"))
        << size;
  }
}

TEST(Packages, OnlyAPathThatCannotBeOpenedThrows) {
  const TempDir folder;
  EXPECT_THROW(inspect({folder / "absent.pez"}), std::system_error);
  EXPECT_THAT(fired(inspect({folder.path()})),
              ElementsAre("chart-missing", "music-missing", "info-missing", "asset-missing!"));
}

TEST(Package, ResolvesNamesAndStreamsFiles) {
  const TempDir folder;
  const std::vector<ZipEntry> entries{
      {"Tex/群.png", std::string(200'000, 'x')}, {"a", "1"}, {"A", "2"}, {"bb", ""}, {"BB", ""}};
  EXPECT_EQ(write_zip(entries), write_zip(entries));
  write_bytes(folder / "a.zip", write_zip(entries));
  const Package package(folder / "a.zip", {});
  const Package::File* file = package.find(std::string("tex\\群.PNG\0\0", 13));
  ASSERT_NE(file, nullptr);
  std::string bytes;
  package.stream(*file, [&](std::string_view piece) { bytes += piece; });
  EXPECT_EQ(bytes, entries[0].bytes);
  EXPECT_EQ(package.read(*package.find("A")), "2");
  EXPECT_EQ(package.find("Bb"), nullptr);
  EXPECT_EQ(package.find("../a"), nullptr);
}

}  // namespace
}  // namespace chartd::test
