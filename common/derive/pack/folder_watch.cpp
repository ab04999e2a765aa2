#include "common/derive/pack/folder_watch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <vector>

#include "common/base/text.hpp"
#include "common/os/folder.hpp"
#include "common/os/path.hpp"

namespace chartd {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr Micros kRecheckDelay = 2500ms;  // longer than the 2 s steps of FAT's times
/// Past the limit on a package's entries, further files change nothing: it is refused anyway.
constexpr std::size_t kMaxFiles = 20'000;

bool is_ignored(const fs::path& path) {
  const std::string name = lower_case(os::to_utf8(path.filename()));
  return name.starts_with('.') || name.starts_with("autosave");
}

/// Folders come and go during a save, so one that cannot be listed counts as empty.
std::vector<os::FolderEntry> entries_of(const fs::path& folder) try {
  std::vector<os::FolderEntry> entries = os::list_folder(folder);
  std::erase_if(entries, [](const os::FolderEntry& entry) { return is_ignored(entry.path); });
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

/// The root if it looks as much like a chart folder as any folder in it, else those folders.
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

}  // namespace

FolderWatch::Folder FolderWatch::scan_folder(const fs::path& folder) {
  Folder seen;
  std::set<std::string> lines;
  std::vector<os::FolderEntry> pending = entries_of(folder);
  while (!pending.empty() && lines.size() < kMaxFiles) {
    const os::FolderEntry entry = std::move(pending.back());
    pending.pop_back();
    if (is_folder(entry) && !entry.is_link) {
      std::ranges::move(entries_of(entry.path), std::back_inserter(pending));
      continue;
    }
    seen.newest = std::max(seen.newest, entry.written);
    lines.insert(fmt::format("{}/{}/{}\n", os::to_utf8(entry.path), entry.size,
                             entry.written.time_since_epoch().count()));
  }
  for (const std::string& line : lines) seen.signature += line;
  return seen;
}

void FolderWatch::rescan(LocalTime now) {
  std::map<fs::path, Folder> found;
  for (const fs::path& path : chart_folders(root_)) {
    Folder& folder = found[path] = scan_folder(path);
    const auto known = folders_.find(path);
    const bool is_same = known != folders_.end() && known->second.signature == folder.signature;
    folder.changed_at = is_same ? known->second.changed_at : now;
  }
  folders_ = std::move(found);
}

std::optional<FolderWatch::Save> FolderWatch::poll(LocalTime now) {
  rescan(now);
  const std::pair<const fs::path, Folder>* latest = nullptr;
  for (const auto& entry : folders_) {
    if (!entry.second.changed_at) continue;
    if (latest == nullptr || entry.second.newest > latest->second.newest) latest = &entry;
  }
  if (latest == nullptr) {
    if (!recheck_at_ || now < *recheck_at_ || !folders_.contains(last_saved_)) return {};
    recheck_at_.reset();
    return Save{.folder = last_saved_, .is_recheck = true};
  }
  if (now - *latest->second.changed_at < kSettleTime) return {};
  for (auto& [path, folder] : folders_) folder.changed_at.reset();
  last_saved_ = latest->first;
  retry(now);
  return Save{.folder = last_saved_};
}

void FolderWatch::retry(LocalTime now) { recheck_at_ = now + kRecheckDelay; }

Micros FolderWatch::sleep_after(Micros poll_duration) {
  constexpr int kSleepPerPollTime = 9;  // so polling takes a tenth of the time
  constexpr Micros kShortestSleep = kSettleTime / 2;
  constexpr Micros kLongestSleep = 3s;
  return std::clamp(kSleepPerPollTime * poll_duration, kShortestSleep, kLongestSleep);
}

}  // namespace chartd
