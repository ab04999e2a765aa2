#include "common/derive/pack/folder_watch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <vector>

#include "common/base/text.hpp"

namespace chartd {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr Micros kRecheckDelay = 2500ms;
/// Past the limit on a package's entries, further files change nothing: it is refused anyway.
constexpr std::size_t kMostFiles = 20'000;

bool is_no_save(const fs::path& path) {
  const std::string name = lower_case(path.filename().string());
  return name.starts_with('.') || name.starts_with("autosave");
}

/// Files come and go during a save, so a failure only ends the list.
std::vector<fs::directory_entry> entries_of(const fs::path& folder) {
  std::vector<fs::directory_entry> entries;
  std::error_code error;
  for (fs::directory_iterator it(folder, error); !error && it != end(it); it.increment(error)) {
    if (!is_no_save(it->path())) entries.push_back(*it);
  }
  return entries;
}

bool is_folder(const fs::directory_entry& entry) {
  std::error_code gone;
  return entry.is_directory(gone);
}

/// 2 for a folder with an info file, 1 for one with what may be a chart, else 0.
int likeness(const fs::path& folder) {
  int best = 0;
  for (const fs::directory_entry& entry : entries_of(folder)) {
    const std::string name = lower_case(entry.path().filename().string());
    if (name == "info.txt" || name == "info.yml" || name == "info.csv") return 2;
    if (name.ends_with(".json") || name.ends_with(".pec")) best = 1;
  }
  return best;
}

std::vector<fs::path> chart_folders(const fs::path& root) {
  const int own = likeness(root);
  std::vector<fs::path> inner;
  int best_inner = 0;
  for (const fs::directory_entry& entry :
       own == 2 ? std::vector<fs::directory_entry>() : entries_of(root)) {
    const int like = is_folder(entry) ? likeness(entry) : 0;
    if (like > 0) inner.push_back(entry);
    best_inner = std::max(best_inner, like);
  }
  return own > 0 && own >= best_inner ? std::vector{root} : inner;
}

}  // namespace

FolderWatch::Folder FolderWatch::look_at(const fs::path& folder) {
  Folder seen;
  std::set<std::string> lines;
  std::vector<fs::directory_entry> pending = entries_of(folder);
  while (!pending.empty() && lines.size() < kMostFiles) {
    const fs::directory_entry entry = std::move(pending.back());
    pending.pop_back();
    std::error_code gone;
    if (is_folder(entry) && !entry.is_symlink(gone)) {
      std::ranges::move(entries_of(entry), std::back_inserter(pending));
      continue;
    }
    const fs::file_time_type written = entry.last_write_time(gone);
    seen.newest = std::max(seen.newest, written);
    lines.insert(fmt::format("{}/{}/{}\n", entry.path().string(), entry.file_size(gone),
                             written.time_since_epoch().count()));
  }
  for (const std::string& line : lines) seen.signature += line;
  return seen;
}

void FolderWatch::rescan(LocalTime now) {
  std::map<fs::path, Folder> found;
  for (const fs::path& path : chart_folders(root_)) {
    Folder& folder = found[path] = look_at(path);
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
    return Save{last_saved_, true};
  }
  if (now - *latest->second.changed_at < kSettleTime) return {};
  for (auto& [path, folder] : folders_) folder.changed_at.reset();
  last_saved_ = latest->first;
  retry(now);
  return Save{last_saved_};
}

void FolderWatch::retry(LocalTime now) { recheck_at_ = now + kRecheckDelay; }

Micros FolderWatch::sleep_after(Micros poll_duration) {
  return std::clamp<Micros>(9 * poll_duration, kSettleTime / 2, 3s);
}

}  // namespace chartd
