#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "common/check/report.hpp"
#include "common/derive/fix/fix.hpp"
#include "tests/common/check/rule_cases.hpp"
#include "tests/support/paths.hpp"

namespace chartd::test {

std::string Sample::zip() const {
  Files all = files;
  all["chart.json"] = chart.dump();
  if (edit_chart_text) edit_chart_text(all["chart.json"]);
  std::vector<RawEntry> entries = entries_of(all);
  if (edit_entries) edit_entries(entries);
  std::string bytes = raw_zip(entries);
  if (edit_zip) edit_zip(bytes);
  return bytes;
}

namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAreArray;

std::vector<RuleCase> all_cases() {
  std::vector<RuleCase> cases = package_cases();
  std::ranges::copy(chart_cases(), std::back_inserter(cases));
  std::ranges::copy(phira_cases(), std::back_inserter(cases));
  return cases;
}

const RuleInfo& rule_of(const RuleCase& rule_case) {
  return *find_rule(rule_case.fires.substr(0, rule_case.fires.find('!')));
}

class Rules : public testing::TestWithParam<RuleCase> {
 protected:
  static Sample sample(bool fires) {
    Sample made;
    GetParam().change(made, fires);
    return made;
  }
  static Inspection inspection(bool fires) {
    const Sample made = sample(fires);
    return inspect_bytes(made.zip(), {.settings = made.settings, .is_deep = made.is_deep});
  }
};

TEST_P(Rules, FiresAndNotOnANearMiss) {
  const Inspection miss = inspection(false);
  EXPECT_THAT(fired(miss), UnorderedElementsAreArray(GetParam().besides))
      << report_json(make_report(miss));

  const Inspection hit = inspection(true);
  std::vector<std::string> expected = GetParam().besides;
  expected.push_back(GetParam().fires);
  std::ranges::copy(GetParam().along_with, std::back_inserter(expected));
  ASSERT_THAT(fired(hit), UnorderedElementsAreArray(expected)) << report_json(make_report(hit));
  const Finding& finding = first_finding(hit, rule_of(GetParam()).rule);
  EXPECT_THAT(finding.message.english, HasSubstr(GetParam().says));
  EXPECT_TRUE(finding.message.chinese.ends_with("。")) << finding.message.chinese;
  EXPECT_EQ(make_report(hit).ok, rule_of(GetParam()).severity != Severity::error);
}

INSTANTIATE_TEST_SUITE_P(Each, Rules, testing::ValuesIn(all_cases()), [](const auto& tested) {
  std::string name = tested.param.fires + " " + tested.param.name;
  std::erase(name, '!');
  std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '-'; }, '_');
  return name;
});

TEST(Catalogue, EachHasACase) {
  std::set<Rule> covered;
  for (const RuleCase& rule_case : all_cases()) covered.insert(rule_of(rule_case).rule);
  EXPECT_EQ(covered.size(), kRuleCount);
}

TEST(Catalogue, EachIsInTheManualAsExplainGivesIt) {
  std::string manual = read_bytes(source_path("docs/rules.md"));
  std::erase(manual, '`');
  std::ranges::replace(manual, '\n', ' ');
  for (const RuleInfo& info : all_rules()) {
    for (const std::string& part :
         {fmt::format("### {} ", info.id), std::string(info.about.english),
          std::string(info.fix.english)}) {
      EXPECT_NE(manual.find(part), std::string::npos) << part;
    }
  }
}

TEST(Catalogue, FixMendsAllThatSendsTheCharterToIt) {
  const TempDir folder;
  int mended = 0;
  for (const RuleCase& rule_case : all_cases()) {
    Sample sample;
    rule_case.change(sample, true);
    write_bytes(folder / "in.pez", sample.zip());
    const InspectRequest request{
        .path = folder / "in.pez", .settings = sample.settings, .is_deep = sample.is_deep};
    const RuleInfo& info = rule_of(rule_case);
    const Text own_fix = first_finding(inspect(request), info.rule).fix;
    const std::string_view advice = own_fix.english.empty() ? info.fix.english : own_fix.english;
    if (advice.find("chartctl fix") == std::string_view::npos) continue;
    if (info.rule == Rule::offset_mismatch) continue;  // it takes --offset: see PlantedFaults
    const FixResult result = fix_for_phira({request, folder / "out.pez"});
    EXPECT_TRUE(result.is_written);
    EXPECT_THAT(fired(result.inspection), UnorderedElementsAreArray(rule_case.besides))
        << rule_case.fires << " " << rule_case.name;
    ++mended;
  }
  EXPECT_GT(mended, 40);
}

}  // namespace
}  // namespace chartd::test
