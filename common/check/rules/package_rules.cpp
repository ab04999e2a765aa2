#include "common/check/rules/package_rules.hpp"

#include <algorithm>

#include "common/base/text.hpp"

namespace chartd {
namespace {

/// On import, Phira strips one folder: that of the shortest entry, if all entries are inside it.
bool phira_finds_top_folder(const Package& package) {
  const auto& entries = package.archive().entries();
  const auto length = [](const Archive::Entry& entry) { return entry.raw_name.size(); };
  const std::string& root = std::ranges::min_element(entries, {}, length)->raw_name;
  const auto is_inside = [&](const Archive::Entry& entry) {
    return entry.raw_name.starts_with(root);
  };
  return root.ends_with('/') && std::ranges::all_of(entries, is_inside) &&
         std::ranges::count(root, '/') == std::ranges::count(package.layout().top_folder, '/');
}

}  // namespace

void check_packing(const Package& package, std::optional<std::uint64_t> zip_bytes,
                   const Thresholds& thresholds, Findings& findings) {
  const PackageLayout& layout = package.layout();
  if (!layout.top_folder.empty()) {
    const bool breaks = zip_bytes && !phira_finds_top_folder(package);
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

}  // namespace chartd
