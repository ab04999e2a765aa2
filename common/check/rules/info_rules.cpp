#include <algorithm>
#include <cmath>
#include <map>

#include "common/base/text.hpp"
#include "common/check/phira/info_check.hpp"
#include "common/check/rules/package_rules.hpp"

namespace chartd {
namespace {

/// The first file whose name is in lower case. Null if there is none.
const NamedInfoFile* file_that_phira_reads(const std::vector<NamedInfoFile>& files) {
  const auto found = std::ranges::find_if(
      files, [](const NamedInfoFile& file) { return file.name == lower_case(file.name); });
  return found == files.end() ? nullptr : &*found;
}

Place place_in(const NamedInfoFile& file, std::size_t text_line) {
  Place place{.file = file.name};
  if (text_line > 0) place.text_line = text_line;
  return place;
}

/// A fault that the reader met and that Phira refuses is reported once, in the reader's words.
void check_info_syntax(const NamedInfoFile& file, const std::vector<InfoFault>& refusals,
                       Findings& findings) {
  const auto report = [&](const InfoFault& fault, Breaks breaks) {
    findings.add(Rule::info_syntax, breaks,
                 {.message = fault.message, .place = place_in(file, fault.text_line)});
  };
  std::map<std::pair<std::size_t, std::string_view>, const InfoFault*> unmatched;
  for (const InfoFault& refusal : refusals) unmatched[{refusal.text_line, refusal.key}] = &refusal;
  for (const InfoFault& fault : file.content.faults) {
    report(fault, breaks_phira_if(unmatched.erase({fault.text_line, fault.key}) > 0));
  }
  for (const auto& [where, refusal] : unmatched) report(*refusal, Breaks::phira);
}

void check_info_file(const NamedInfoFile& file, bool phira_reads_it, Findings& findings) {
  check_info_syntax(file, phira_reads_it ? phira_refusals(file.content) : std::vector<InfoFault>{},
                    findings);
  check_name_is_lower_case(file.name, findings);
  if (!file.content.encoding_hint) return;
  Detail hint = *file.content.encoding_hint;
  hint.place.file = file.name;
  findings.add(Rule::text_encoding, std::move(hint));
}

void check_preview(const NamedInfoFile& yml, Inspection& inspection) {
  const YamlEntry* entry = impossible_preview(yml.content, inspection.music_seconds);
  if (entry == nullptr) return;
  const Text message = entry->key == "previewStart"
                           ? say("previewStart is {}, but the music ends at {:.3f} s.",
                                 "previewStart 为 {}，但音乐在 {:.3f} 秒就结束了。",
                                 quote(entry->text), inspection.music_seconds.value_or(0))
                           : say("previewEnd is {}, which is before previewStart.",
                                 "previewEnd 为 {}，早于 previewStart。", quote(entry->text));
  inspection.findings.add(Rule::info_value, Breaks::phira,
                          {.message = message, .place = place_in(yml, entry->text_line)});
}

void check_format(const NamedInfoFile& yml, ChartFormat format, Findings& findings) {
  const YamlEntry* entry = yml.content.entry("format");
  const std::string_view true_name = kPhiraFormatNames[static_cast<std::size_t>(format)];
  if (entry == nullptr || entry->text == true_name) return;
  if (std::ranges::count(kPhiraFormatNames, entry->text) == 0) return;  // null, or info-syntax
  findings.add(Rule::info_value, Breaks::phira,
               {.message = say("format is {}, but the chart's is {}.",
                               "format 为 {}，但谱面的实际格式是 {}。", entry->text, true_name),
                .place = place_in(yml, entry->text_line)});
}

void compare_with_meta(const ChartMeta& meta, Inspection& inspection) {
  const auto compare = [&](std::string_view key, const std::string& given, const std::string& own) {
    if (own.empty() || given == own) return;
    inspection.findings.add(
        Rule::info_mismatch,
        {.message = say("The {} is {} in the info file, and {} in META.",
                        "{} 在信息文件中是 {}，在 META 中是 {}。", key, quote(given), quote(own)),
         .place = {.file = inspection.info.chart, .pointer = fmt::format("/META/{}", key)}});
  };
  compare("name", inspection.info.name, meta.name);
  compare("level", inspection.info.level, meta.level);
  compare("charter", inspection.info.charter, meta.charter);
  compare("composer", inspection.info.composer, meta.composer);
}

/// The line that gives a field, else the file in which to add it.
Place place_of_field(const std::vector<NamedInfoFile>& files, std::string_view canonical_key) {
  for (const NamedInfoFile& file : files) {
    for (const InfoField& field : file.content.fields) {
      if (canonical_info_key(field.key) == canonical_key && !field.value.empty())
        return place_in(file, field.text_line);
    }
  }
  return files.empty() ? Place{} : place_in(files.front(), 0);
}

void check_metadata(const std::vector<NamedInfoFile>& files, Inspection& inspection) {
  const auto check = [&](FixedText field, const std::string& value) {
    if (!value.empty() && value != kUnknownCredit) return;
    inspection.findings.add(
        Rule::metadata_missing,
        {.message = value.empty() ? say("The {} is not given.", "没有填写{}。", field)
                                  : say("The {} is {}.", "{}填写的是 {}。", field, quote(value)),
         .place = place_of_field(files, field.english)});
  };
  check({"composer", "曲师"}, inspection.info.composer);
  check({"charter", "谱师"}, inspection.info.charter);
  check({"illustrator", "画师"}, inspection.info.illustrator);
  check({"level", "等级"}, inspection.info.level);
}

/// The 14 of "IN Lv.14".
std::optional<double> number_in_level(const std::string& level) {
  constexpr std::string_view kMark = "lv";
  const std::size_t mark = lower_case(level).rfind(kMark);
  if (mark == std::string::npos) return std::nullopt;
  const std::size_t start = level.find_first_not_of(". ", mark + kMark.size());
  if (start == std::string::npos) return std::nullopt;
  return parse_decimal(level.substr(start, level.find_first_not_of("0123456789", start) - start));
}

void check_level(const std::vector<NamedInfoFile>& files, std::optional<double> difficulty,
                 Inspection& inspection) {
  const std::optional<double> number = number_in_level(inspection.info.level);
  if (!number || !difficulty || std::abs(*difficulty - *number) < 1) return;
  inspection.findings.add(
      Rule::level_mismatch,
      {.message =
           say("The level is {}, but the difficulty is {}{}.", "等级是 {}，但 difficulty 是 {}{}。",
               quote(inspection.info.level), *difficulty,
               inspection.info.difficulty ? FixedText{}
                                          : FixedText{", Phira's default", "（Phira 的默认值）"}),
       .place = place_of_field(files, "difficulty")});
}

}  // namespace

void check_name_is_lower_case(const std::string& name, Findings& findings) {
  if (name == lower_case(name)) return;
  findings.add(
      Rule::asset_name_mismatch,
      {.message = say("Phira looks for {}, and does not see {}.", "Phira 查找的是 {}，看不到 {}。",
                      quote(lower_case(name)), quote(name)),
       .place = {.file = name}});
}

void check_info(const std::vector<NamedInfoFile>& files, Inspection& inspection) {
  Findings& findings = inspection.findings;
  if (files.empty()) {
    findings.add(Rule::info_missing,
                 {.message = {"The package has no info.yml, info.txt or info.csv.",
                              "包内没有 info.yml、info.txt 或 info.csv。"}});
  }
  const NamedInfoFile* phiras = file_that_phira_reads(files);
  for (const NamedInfoFile& file : files) check_info_file(file, &file == phiras, findings);
  const bool reads_yml = phiras != nullptr && phiras->content.format == InfoFormat::yml;
  if (reads_yml) check_preview(*phiras, inspection);
  if (!inspection.chart) return;
  const Chart& chart = *inspection.chart;
  if (reads_yml) check_format(*phiras, chart.format, findings);
  compare_with_meta(chart.meta, inspection);
  check_metadata(files, inspection);
  // From the other info files, and from an RPE chart's META, Phira takes the level's own number.
  std::optional<double> difficulty = inspection.info.difficulty;
  if (!difficulty && reads_yml && chart.format != ChartFormat::rpe) difficulty = kDefaultDifficulty;
  check_level(files, difficulty, inspection);
}

}  // namespace chartd
