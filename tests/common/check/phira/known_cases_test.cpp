// Packages and files from outside the project, which lie beside the corpus.

#include <gmock/gmock.h>

#include <algorithm>

#include "common/check/report.hpp"
#include "common/derive/fix/fix.hpp"
#include "common/os/path.hpp"
#include "common/package/extra/extra_file.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

class KnownCases : public testing::Test {
 protected:
  void SetUp() override {
    if (const auto corpus = corpus_path()) cases = *corpus / ".." / "cases";
    if (cases.empty() || !std::filesystem::exists(cases / "expected.tsv"))
      GTEST_SKIP() << "no cases";
  }

  std::filesystem::path cases;
  TempDir folder;
};

TEST_F(KnownCases, EachGetsItsVerdictAndItsFix) {
  const auto rows = read_tsv(cases / "expected.tsv");
  ASSERT_FALSE(rows.empty());
  for (const auto& row : rows) {
    SCOPED_TRACE(row.at(0));
    const std::string& wants = row.at(1);
    const InspectRequest request{.path = cases / os::path_from_utf8(row[0])};
    const Inspection found = inspect(request);
    const Report report = make_report(found, {.target_phira = true});
    EXPECT_TRUE(make_report(found).ok);
    EXPECT_EQ(report.ok, wants != "breaks") << report_json(report);
    const auto causes = [](const Inspection& inspection) {
      // All of these packages lack an illustrator.
      return std::ranges::count_if(inspection.findings.kept(), [](const Finding& finding) {
        return finding.rule != Rule::metadata_missing;
      });
    };
    if (wants == "warns") {
      EXPECT_EQ(causes(found), 1) << report_json(report);
    }
    if (row.at(2) != "yes") continue;
    const FixResult fixed = fix_for_phira({.input = request, .output = folder / "out.pez"});
    const Report after = make_report(fixed.inspection, {.target_phira = true});
    EXPECT_TRUE(fixed.is_written && after.ok) << report_json(after);
  }
}

TEST_F(KnownCases, RealExtraFilesAreReadWholeWithNoFalseFinding) {
  for (const auto& [name, effects] :
       {std::pair("extra-presets.json", 24), std::pair("extra-custom.json", 29)}) {
    SCOPED_TRACE(name);
    const std::string text = read_bytes(cases / "real" / name);
    const Json written = Json::parse(text);
    Json chart = sample_chart();
    chart["BPMList"].clear();
    for (const Json& change : written["bpm"])
      chart["BPMList"] += {{"bpm", change["bpm"]}, {"startTime", change["time"]}};
    Files files = sample_files(chart);
    files["extra.json"] = text;
    if (text.find("/Bloom.fs") != std::string::npos) files["Bloom.fs"] = "void main() {}";
    write_bytes(folder / "in.pez", zip_of(files));
    const Inspection found = inspect({.path = folder / "in.pez"});
    EXPECT_THAT(fired(found), testing::IsEmpty());

    const Extra model =
        read_extra_file(Package(folder / "in.pez", {}), found.chart.value(), {}).value().model;
    ASSERT_EQ(model.effects.size(), effects);
    for (const Effect& effect : model.effects) {
      EXPECT_EQ(effect.variables.size(),
                written["effects"][effect.origin].value("vars", Json::object()).size());
    }
    fix_for_phira({.input = {.path = folder / "in.pez"}, .output = folder / "out.pez"});
    EXPECT_EQ(files_in(folder / "out.pez").at("extra.json"), text);
  }
}

}  // namespace
}  // namespace chartd::test
