#include "common/derive/pack/folder_feed.hpp"

#include <algorithm>
#include <utility>

#include "common/base/sha256.hpp"
#include "common/base/sleep.hpp"
#include "common/base/text.hpp"
#include "common/base/user_error.hpp"
#include "common/check/timed_request.hpp"
#include "common/os/path.hpp"
#include "common/time/local_clock.hpp"

namespace chartd {

Text nothing_new_saved() { return {"Nothing new has been saved.", "还没有新的保存。"}; }

Feeder::Feeder(const FolderFeed& feed)
    : feed_(feed),
      watch_(feed.request.path, feed.memory.newest_writes),
      delivered_(feed.memory),
      last_folder_(feed.memory.folder),
      retry_at_(LocalTime::min()),
      last_complaint_("") {}

Micros Feeder::poll(LocalTime now, std::filesystem::file_time_type wall_time) {
  const LocalTime began = local_now();
  watch_.poll(now, wall_time);
  const Micros sleep = FolderWatch::sleep_after(local_now() - began);
  if (!watch_.sees(last_folder_)) retry_at_ = now;
  if (!watch_.sees_a_chart()) {
    tell_once(feed_.on_trouble,
              {"No chart folder is there. Waiting for one.", "那里还没有谱面文件夹，正在等待。"});
  } else if (const std::string name = watch_.awaited_file(now); !name.empty()) {
    tell_once(feed_.on_waiting, say("Waiting for {}, which seems to be still being copied.",
                                    "{} 似乎仍在复制中，正在等待。", quote(name)));
  }
  try {
    if (const auto save = due_save(now)) take(*save, now, wall_time);
  } catch (const std::exception& failure) {
    // The wait runs from the end of the failed work, however long that took.
    retry_at_ = now + (local_now() - began) + back_off_.next_wait();
    if (!feed_.request.stop.stop_requested()) tell_once(feed_.on_trouble, describe(failure));
  }
  return sleep;
}

std::optional<FolderWatch::Save> Feeder::due_save(LocalTime now) {
  if (auto save = watch_.next_save(now)) return save;
  const bool is_retry_due = retry_at_ && now >= *retry_at_;
  const bool is_recheck_due = recheck_at_ && now >= *recheck_at_;
  if (!is_retry_due && !is_recheck_due) return std::nullopt;
  auto save = watch_.state_of(last_folder_, now);
  if (!save || !is_recheck_due) return save;
  recheck_at_.reset();
  const bool has_changed = recheck_finds_a_change(save->path);
  return has_changed || is_retry_due ? save : std::nullopt;
}

bool Feeder::recheck_finds_a_change(const std::filesystem::path& folder) {
  if (scanned_folder_ != last_folder_) return false;
  bool has_changed = false;
  for (auto& [name, file] : scans_) {
    if (!file.scan || file.scan->sha256.empty() || std::exchange(file.is_rechecked, true)) continue;
    if (sha256_of(file_source(folder / os::path_from_utf8(name))) == file.scan->sha256) continue;
    file = {};
    has_changed = true;
  }
  return has_changed;
}

PackedInspection Feeder::inspect_save(const FolderWatch::Save& save) {
  if (std::exchange(scanned_folder_, save.folder) != save.folder) scans_.clear();
  std::erase_if(scans_, [&](const auto& entry) {
    const auto found = save.files.find(entry.first);
    return found == save.files.end() || found->second != entry.second.stamp;
  });
  const auto scan_of = [&](const std::string& name) -> std::optional<FileScan>& {
    ScannedFile& file = scans_[name];
    if (save.files.contains(name)) file.stamp = save.files.at(name);
    return file.scan;
  };
  InspectRequest request = feed_.request;
  request.path = save.path;
  const TimedRequest timed(std::move(request), feed_.timeout_seconds);
  PackedInspection packed = inspect_as_packed(timed.get(), scan_of);
  // Packing has no time limit.
  if (packed.package) packed.package->set_stop(feed_.request.stop);
  return packed;
}

bool Feeder::learn_roles(const FolderWatch::Save& save, const PackedInspection& packed) {
  // Where the check has failed, any file may be the one that mends it.
  if (!packed.package) return true;
  FolderWatch::Names needed;
  FolderWatch::Names unneeded;
  for (const Package::File& file : packed.package->files()) {
    needed.insert(packed.package->name_on_disk(file));
  }
  for (const auto& [name, stamp] : save.files) {
    // A file that is shorter than its header has not yet shown what it is.
    const bool is_known = packed.inspection.is_readable() && stamp.size >= kMediaHeadBytes;
    if (is_known && !needed.contains(name)) unneeded.insert(name);
  }
  const bool is_real = std::ranges::any_of(
      save.changed, [&](const std::string& name) { return needed.contains(name); });
  watch_.set_roles(save.folder, std::move(needed), std::move(unneeded));
  return is_real;
}

void Feeder::take(const FolderWatch::Save& save, LocalTime now,
                  std::filesystem::file_time_type wall_time) {
  PackedInspection packed;
  try {
    packed = inspect_save(save);
  } catch (const std::exception&) {
    // From here the retries take over, which back off.
    watch_.accept(save, now);
    last_folder_ = save.folder;
    throw;
  }
  const bool is_real = learn_roles(save, packed);
  watch_.poll(now, wall_time);
  if (!watch_.accept(save, now)) return;
  if (!is_real && save.folder != last_folder_) return;

  if (is_real) back_off_ = {};
  last_folder_ = save.folder;
  retry_at_.reset();
  recheck_at_ = now + kRecheckDelay;
  if (const Report report = make_report(packed.inspection); !report.ok) {
    // The hash of a chart that could not be read is not known, so the recheck is a whole check.
    if (!save.changed.empty()) retry_at_ = recheck_at_;
    const std::string complaint = report.id + first_error_of(report).english;
    const bool is_news = std::exchange(last_complaint_, complaint) != complaint;
    if (is_news || (is_real && !save.changed.empty())) feed_.on_broken(report);
    return;
  }
  if (is_real) watch_.pass_over_others(save.folder);
  const FeedMemory memory{.folder = save.folder,
                          .content = packed.inspection.id,
                          .newest_writes = watch_.newest_writes()};
  if (memory.content != delivered_.content) {
    const bool is_taken = feed_.on_save(packed, memory);
    if (is_taken) delivered_ = memory;
    last_complaint_ = is_taken ? std::nullopt : std::optional(memory.content);
  } else if (last_complaint_) {
    feed_.on_unchanged(packed);
    last_complaint_.reset();
  }
}

void Feeder::tell_once(const std::function<void(const Text&)>& listener, const Text& news) {
  if (std::exchange(last_complaint_, news.english) != news.english) listener(news);
}

void run_folder_feed(const FolderFeed& feed) {
  Feeder feeder(feed);
  while (!feed.request.stop.stop_requested()) {
    const Micros sleep = feeder.poll(local_now(), std::chrono::file_clock::now());
    sleep_unless_stopped(sleep, feed.request.stop);
  }
}

}  // namespace chartd
