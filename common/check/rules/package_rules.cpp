#include "common/check/rules/package_rules.hpp"

#include <algorithm>

#include "common/base/text.hpp"

namespace chartd {
namespace {

void check_info_syntax(const std::vector<NamedInfoFile>& files, Findings& findings) {
  bool phira_reads_it = true;
  for (const auto& [name, content] : files) {
    // Phira looks for these names in lower case only.
    const bool is_seen = name == lower_case(name);
    for (const InfoFault& fault : content.faults) {
      Place place{.file = name};
      if (fault.text_line > 0) place.text_line = fault.text_line;
      findings.add(Rule::info_syntax,
                   breaks_phira_if(fault.stops_phira && is_seen && phira_reads_it),
                   {.message = fault.message, .place = place});
    }
    if (!is_seen) {
      findings.add(
          Rule::asset_name_mismatch,
          {.message = say("Phira looks for {}, and does not see {}.",
                          "Phira 查找的是 {}，看不到 {}。", quote(lower_case(name)), quote(name)),
           .place = {.file = name}});
    }
    phira_reads_it = phira_reads_it && !is_seen;
  }
}

}  // namespace

void check_packing(const Package& package, std::optional<std::uint64_t> zip_bytes,
                   const Thresholds& thresholds, Findings& findings) {
  const PackageLayout& layout = package.layout();
  if (!layout.top_folder.empty()) {
    const bool breaks = zip_bytes && !layout.phira_finds_top_folder;
    findings.add(
        Rule::package_nested, breaks_phira_if(breaks),
        {.message = say("All files are in the folder {}{}.", "所有文件都在文件夹 {} 内{}。",
                        quote(layout.top_folder),
                        breaks ? FixedText{", where Phira does not look", "，Phira 不会到其中查找"}
                               : FixedText{})});
  }
  for (const Package::File& file : package.files()) {
    const std::string& method = package.archive().entries()[file.entry].odd_compression;
    if (!method.empty()) {
      findings.add(Rule::package_compression, Breaks::phira,
                   {.message = say("It is compressed with {}.", "它使用了 {} 压缩。", method),
                    .place = {.file = file.name}});
    }
    if (file.name == kBatchExportName) {
      findings.add(Rule::package_reserved_name, Breaks::phira,
                   {.message = {"Phira takes this package for a batch export.",
                                "Phira 会把这个包当作批量导出包。"},
                    .place = {.file = file.name}});
    }
  }
  if (zip_bytes) check_package_size(*zip_bytes, thresholds, findings);
}

void check_package_size(std::uint64_t zip_bytes, const Thresholds& thresholds, Findings& findings) {
  if (zip_bytes > static_cast<std::uint64_t>(thresholds.large_package_bytes)) {
    findings.add(Rule::package_large,
                 {.message = say("The package has {:.1f} MiB.", "谱面包大小为 {:.1f} MiB。",
                                 static_cast<double>(zip_bytes) / kMiB)});
  }
}

void check_name_encoding(const Package& package, Inspection& inspection) {
  std::string gbk_name = package.layout().gbk_name;
  // Where all names are valid UTF-8, a file that is listed under its other name is named in GBK.
  for (std::size_t index = 0; gbk_name.empty() && index < package.files().size(); ++index) {
    const std::string& listed_name = inspection.files[index].name;
    if (listed_name != package.files()[index].name) gbk_name = listed_name;
  }
  if (gbk_name.empty()) return;
  inspection.findings.add(Rule::package_name_encoding,
                          {.message = say("Names such as {} are not in UTF-8.",
                                          "{} 等文件名不是 UTF-8 编码。", quote(gbk_name)),
                           .place = {.file = gbk_name}});
}

void check_info(const std::vector<NamedInfoFile>& files, Inspection& inspection) {
  Findings& findings = inspection.findings;
  if (files.empty()) {
    findings.add(Rule::info_missing,
                 {.message = {"The package has no info.yml, info.txt or info.csv.",
                              "包内没有 info.yml、info.txt 或 info.csv。"}});
  }
  check_info_syntax(files, findings);
  for (const NamedInfoFile& file : files) {
    if (!file.content.encoding_hint) continue;
    Detail hint = *file.content.encoding_hint;
    hint.place.file = file.name;
    findings.add(Rule::text_encoding, std::move(hint));
  }
  if (!inspection.chart) return;
  const auto compare = [&](std::string_view key, const std::string& given, const std::string& own) {
    if (own.empty() || given == own) return;
    findings.add(
        Rule::info_mismatch,
        {.message = say("The {} is {} in the info file, and {} in META.",
                        "{} 在信息文件中是 {}，在 META 中是 {}。", key, quote(given), quote(own)),
         .place = {.file = inspection.info.chart, .pointer = fmt::format("/META/{}", key)}});
  };
  const ChartMeta& meta = inspection.chart->meta;
  compare("name", inspection.info.name, meta.name);
  compare("level", inspection.info.level, meta.level);
  compare("charter", inspection.info.charter, meta.charter);
  compare("composer", inspection.info.composer, meta.composer);
}

}  // namespace chartd
