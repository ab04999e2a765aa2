#include <gmock/gmock.h>

#include "common/check/report.hpp"
#include "common/derive/fix/fix.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

/// The sample package, with `words` somewhere in the text file of that name.
Files files_with_words(const std::string& name, const std::string& words) {
  Json chart = sample_chart();
  chart["remark"] = "WORDS";
  Files texts{{"info.txt", "#\nChart: chart.json\nComposer: WORDS\n"},
              {"info.yml", "illustrator: WORDS\n"},
              {"info.csv", "Chart,Illustrator\nchart.json,WORDS\n"},
              {"chart.json", chart.dump(-1, ' ', /*ensure_ascii=*/true)},
              {"extra.json", R"({"bpm": 120, "remark": "WORDS"})"},
              {"line.csv", "Chart,Image\nchart.json,WORDS\n"}};
  std::string& text = texts.at(name);
  Files files = sample_files();
  files[name] = text.replace(text.find("WORDS"), 5, words);
  return files;
}

TEST(TextEncoding, EachFileThatIsNotUtf8DrawsTheHint) {
  const Files samples{{"UTF-8 with a Latin-1 byte", "群青 d\xE9j"},
                      {"Shift-JIS", "\x8C\x51\x90\xC2"},
                      {"Big5", "\xB8\x73\xAB\x43"},
                      {"GBK", "\xC8\xBA\xC7\xE0"},
                      {"not even GBK", "Caf\xE9 x"}};
  for (const std::string name :
       {"info.txt", "info.yml", "info.csv", "chart.json", "extra.json", "line.csv"}) {
    SCOPED_TRACE(name);
    const Inspection clean = inspect_bytes(zip_of(files_with_words(name, "群青")));
    EXPECT_THAT(fired(clean), testing::IsEmpty());
    for (const auto& [encoding, bytes] : samples) {
      SCOPED_TRACE(encoding);
      const Inspection found = inspect_bytes(zip_of(files_with_words(name, bytes)));
      ASSERT_EQ(found.findings.count(Rule::text_encoding), 1);
      const Finding& hint = first_finding(found, Rule::text_encoding);
      EXPECT_EQ(hint.place.file, name);
      EXPECT_THAT(hint.message.english, testing::HasSubstr("GBK"));
      EXPECT_TRUE(make_report(found).ok);
    }
  }
}

TEST(TextEncoding, TheHintShowsWhatWasReadAndFailsNoStrictCheck) {
  Files files = sample_files();
  files["info.txt"] = "#\nChart: chart.json\nComposer: 群青\nTip: d\xE9j\n";
  const Report report =
      make_report(inspect_bytes(zip_of(files)), {.strict = true, .target_phira = true});
  EXPECT_TRUE(report.ok);
  ASSERT_EQ(report.findings.size(), 1);
  const ReportedFinding& hint = report.findings.front();
  EXPECT_EQ(hint.severity, Severity::hint);
  EXPECT_EQ(hint.text_line, 4);
  EXPECT_THAT(hint.message.english, testing::HasSubstr("\"缇ら潚\""));
  EXPECT_THAT(hint.fix.english, testing::HasSubstr("as UTF-8"));
}

TEST(TextEncoding, FixSaysThatItGuessed) {
  const TempDir folder;
  write_bytes(folder / "in.pez", zip_of(files_with_words("info.txt", "\x8C\x51\x90\xC2")));
  const FixResult result =
      fix_for_phira({.input = {.path = folder / "in.pez"}, .output = folder / "out.pez"});
  EXPECT_EQ(result.changes.counts().at(Change::encoding_guessed), 1);
}

}  // namespace
}  // namespace chartd::test
