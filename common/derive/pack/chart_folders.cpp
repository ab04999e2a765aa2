#include "common/derive/pack/chart_folders.hpp"

#include <algorithm>

#include "common/base/text.hpp"
#include "common/os/folder.hpp"
#include "common/os/path.hpp"
#include "common/package/entry_name.hpp"

namespace chartd {
namespace {

namespace fs = std::filesystem;

bool is_ignored(const os::FolderEntry& entry) {
  const std::string name = os::to_utf8(entry.path.filename());
  return name.starts_with('.') || is_autosave(name) || is_litter(name);
}

std::vector<os::FolderEntry> entries_of(const fs::path& folder) try {
  std::vector<os::FolderEntry> entries = os::list_folder(folder);
  std::erase_if(entries, is_ignored);
  return entries;
} catch (const os::FileError&) {
  return {};
}

bool is_folder(const os::FolderEntry& entry) { return entry.type == os::FolderEntry::Type::folder; }

/// The strongest sign that a folder holds a chart, from weak to strong.
enum class ChartSign { none, json_or_pec_file, info_file };

ChartSign chart_sign_of(const fs::path& folder) {
  ChartSign best = ChartSign::none;
  for (const os::FolderEntry& entry : entries_of(folder)) {
    const std::string name = lower_case(os::to_utf8(entry.path.filename()));
    if (name == "info.txt" || name == "info.yml" || name == "info.csv") return ChartSign::info_file;
    if (name.ends_with(".json") || name.ends_with(".pec")) best = ChartSign::json_or_pec_file;
  }
  return best;
}

void add_stamps(const fs::path& folder, const std::string& prefix, FileStamps& stamps) {
  for (const os::FolderEntry& entry : entries_of(folder)) {
    // A folder with more is refused anyway.
    if (std::ssize(stamps) == kMostFilesInChartFolder) return;
    const std::string name = prefix + os::to_utf8(entry.path.filename());
    if (entry.type == os::FolderEntry::Type::file) {
      stamps[name] = {.size = entry.size, .written = entry.written};
    } else if (is_folder(entry) && !entry.is_link) {
      add_stamps(entry.path, name + '/', stamps);
    }
  }
}

}  // namespace

std::vector<fs::path> chart_folders(const fs::path& root) {
  const ChartSign root_sign = chart_sign_of(root);
  if (root_sign == ChartSign::info_file) return {root};
  std::vector<fs::path> inner;
  ChartSign best_inner_sign = ChartSign::none;
  for (const os::FolderEntry& entry : entries_of(root)) {
    const ChartSign sign = is_folder(entry) ? chart_sign_of(entry.path) : ChartSign::none;
    if (sign != ChartSign::none) inner.push_back(entry.path);
    best_inner_sign = std::max(best_inner_sign, sign);
  }
  if (root_sign != ChartSign::none && root_sign >= best_inner_sign) return {root};
  return inner;
}

FileStamps stamps_of(const fs::path& chart_folder) {
  FileStamps stamps;
  add_stamps(chart_folder, "", stamps);
  return stamps;
}

}  // namespace chartd
