#include "server/library/library.hpp"

#include <algorithm>

#include "common/base/sha256.hpp"
#include "common/base/short_text.hpp"
#include "common/os/path.hpp"
#include "server/platform/process.hpp"

namespace chartd::server {
namespace {

using Ids = std::vector<std::string>;

constexpr std::size_t kLongestSeries = 200;

std::string cache_stamp(CheckSettings settings) {
  return sha256_hex(CHARTD_VERSION + boot_stamp() + settings_file_text(settings_of(settings)));
}

std::shared_ptr<const StoredChart> shared(const std::optional<StoredChart>& chart) {
  return chart ? std::make_shared<const StoredChart>(*chart) : nullptr;
}

/// Undoes the transaction that it is thrown in.
struct OverQuota : std::exception {};

std::vector<StoredFile> files_of(const Inspection& inspection) {
  std::vector<StoredFile> files;
  files.reserve(inspection.files.size());
  for (const PackageFile& file : inspection.files) {
    files.push_back({.chart = inspection.id,
                     .name = file.name,
                     .size = static_cast<std::int64_t>(file.size),
                     .sha256 = file.sha256});
  }
  return files;
}

/// Lists the package, unless it is listed, and describes it.
StoredChart enter(Database& db, const Inspection& inspection, const Arrival& arrival,
                  std::uint64_t size) {
  const std::string& series = arrival.series.empty() ? inspection.series : arrival.series;
  const StoredChart chart{.id = inspection.id,
                          .series = short_text(series, kLongestSeries),
                          .source = arrival.source,
                          .size = static_cast<std::int64_t>(size),
                          .music_seconds = inspection.music_seconds,
                          .description = description_of(inspection)};
  if (!catalogue::find(db, chart.id)) catalogue::add(db, chart);
  catalogue::describe(db, chart, files_of(inspection));
  return catalogue::find(db, chart.id).value();
}

}  // namespace

Library::Library(const Settings& settings)
    : settings_(settings),
      folder_(os::path_from_utf8(settings.data_dir)),
      reserve_(folder_),
      store_(open_store()),
      packages_(folder_),
      derived_(folder_.cache(), cache_stamp(settings.check), settings.max_cache_bytes) {
  reserve_.spend_if_needed([this] { folder_.prepare(); });
  finish_removal(store_.read(catalogue::removed));
  reserve_.fill();
  current_ = shared(store_.read(catalogue::current));
}

Store Library::open_store() {
  return reserve_.spend_if_needed([this] { return Store(folder_.catalogue()); });
}

std::shared_ptr<const StoredChart> Library::current() const {
  const std::lock_guard lock(current_mutex_);
  return current_;
}

Outcome<std::shared_ptr<const StoredChart>> Library::find(const std::string& id) {
  auto chart = current();
  if (chart && (id == "current" || id == chart->id)) return chart;
  if (id == "current") {
    return fail(ErrorCode::no_current_chart,
                {"There is no current chart. Upload one: curl -T test.pez ADDRESS/test.pez",
                 "还没有当前谱面。请先在主机控制台上传一个。"});
  }
  chart = shared(store_.read([&](Database& db) { return catalogue::find(db, id); }));
  if (chart) return chart;
  return fail(ErrorCode::chart_not_found, {"No stored chart has this id. chartctl list shows them.",
                                           "谱面库中没有这个 id 的谱面，它可能已被删除。"});
}

Outcome<Content> Library::open(const StoredChart& chart) {
  std::optional<Content> zip = packages_.open(chart.id);
  if (zip && std::cmp_equal(zip->size(), chart.size)) return std::move(*zip);
  if (zip) return tl::unexpected(unreadable_package_failure());
  if (const auto listed = find(chart.id); !listed) return tl::unexpected(listed.error());
  return fail(ErrorCode::package_missing,
              {"The package's file has gone from the data folder. Upload it again, or remove the "
               "chart.",
               "数据文件夹中已找不到这个谱面包。请重新上传，或删除该谱面。"});
}

Failure unreadable_package_failure() {
  return {.code = ErrorCode::package_unreadable,
          .message = {"The stored package can no longer be read. Upload it again, or remove the "
                      "chart. chartd --verify-store finds damaged packages.",
                      "已保存的谱面包现在无法读取。请重新上传，或删除该谱面。chartd --verify-store "
                      "可以找出损坏的谱面包。"}};
}

std::int64_t Library::bytes_over_quota(Database& db) const {
  const std::int64_t quota = settings_.max_storage_bytes;
  return quota == 0 ? 0 : packages_.bytes() + catalogue::playtest_bytes(db) - quota;
}

Ids Library::make_room(Database& db, std::int64_t bytes, const Ids& candidates) const {
  if (!packages_.enough_to_free(bytes - catalogue::replay_bytes(db), candidates)) throw OverQuota();
  for (;;) {
    if (std::optional<Ids> chosen = packages_.enough_to_free(bytes, candidates)) return *chosen;
    const std::int64_t freed = catalogue::remove_oldest_replay(db);
    if (freed == 0) throw OverQuota();
    bytes -= freed;
  }
}

Failure Library::quota_failure() const {
  return {.code = ErrorCode::quota_exceeded,
          .message = say("The library would be over {} bytes. Remove old charts, or raise the "
                         "setting max_storage_bytes.",
                         "谱面库将超过 {} 字节。请删除旧谱面，或调高设置项 max_storage_bytes。",
                         settings_.max_storage_bytes)};
}

Outcome<Library::Added> Library::add(NewPackage package, const Inspection& inspection,
                                     const Arrival& arrival) try {
  const std::lock_guard lock(change_mutex_);
  const std::string& id = inspection.id;
  const std::uint64_t size = std::visit([](const auto& zip) { return zip.size; }, package);
  Added added{.is_new = !find(id)};
  try {
    // Also for known bytes, so that sending a package again mends a damaged copy.
    packages_.keep(package);
    open_packages_.close_all();
    change([&](Database& db) {
      added.chart = enter(db, inspection, arrival, size);
      return enter_arrival(db, added.chart, arrival, added.is_new);
    });
  } catch (...) {
    if (!find(id)) packages_.remove(id);
    throw;
  }
  return added;
} catch (const OverQuota&) {
  return tl::unexpected(quota_failure());
}

/// Returns the charts that must make way.
Ids Library::enter_arrival(Database& db, const StoredChart& chart, const Arrival& arrival,
                           bool is_new) {
  if (arrival.source == kUploaded) catalogue::set_source(db, chart.id, arrival.source);
  catalogue::set_current(db, chart.id);
  if (arrival.is_from_guest) catalogue::mark_current_as_guests(db);
  if (std::optional<Delivery> delivery = arrival.delivery) {
    delivery->chart = chart.id;
    catalogue::set_last_delivery(db, *delivery);
  }
  Ids leaving;
  if (arrival.is_automatic())
    leaving = catalogue::prunable(db, chart.series, settings_.keep_revisions);
  const std::int64_t excess = is_new ? bytes_over_quota(db) : 0;
  if (packages_.enough_to_free(excess, leaving)) return leaving;
  if (arrival.is_from_guest) throw OverQuota();
  const auto replaced = arrival.is_automatic() ? std::optional(chart.series) : std::nullopt;
  for (const std::string& id : catalogue::expendable(db, replaced)) {
    if (std::ranges::count(leaving, id) == 0) leaving.push_back(id);
  }
  return make_room(db, excess, leaving);
}

void Library::adopt(const Inspection& inspection, std::uint64_t size) {
  const std::lock_guard lock(change_mutex_);
  change([&](Database& db) {
    enter(db, inspection, {}, size);
    return Ids();
  });
}

void Library::mend(SplicedZip zip) {
  const std::lock_guard lock(change_mutex_);
  if (!find(zip.sha256)) return;
  NewPackage package = std::move(zip);
  packages_.keep(package);
  open_packages_.close_all();
}

Outcome<> Library::add_records(const std::function<void(Database&)>& work) try {
  // Records that are sent again add nothing, and are taken even past the quota.
  const auto excess_after_work = [&](Database& db) {
    const std::int64_t before = bytes_over_quota(db);
    work(db);
    const std::int64_t after = bytes_over_quota(db);
    return after > before ? after : 0;
  };
  try {
    // With room to spare, records need not wait for a large package to reach the disk.
    store_.write([&](Database& db) {
      if (excess_after_work(db) > 0) throw OverQuota();
    });
  } catch (const OverQuota&) {
    const std::lock_guard lock(change_mutex_);
    change([&](Database& db) {
      const std::int64_t excess = excess_after_work(db);
      return make_room(db, excess, catalogue::expendable(db, std::nullopt));
    });
  }
  return {};
} catch (const OverQuota&) {
  return tl::unexpected(quota_failure());
}

Outcome<> Library::change_chart(const std::string& id,
                                const std::function<void(Database&, const std::string&)>& work) {
  const std::lock_guard lock(change_mutex_);
  return find(id).map([&](const auto& chart) {
    change([&](Database& db) {
      work(db, chart->id);
      return Ids();
    });
  });
}

Outcome<> Library::set_current(const std::string& id) {
  return change_chart(id, catalogue::set_current);
}

Outcome<> Library::set_pinned(const std::string& id, bool pinned) {
  return change_chart(
      id, [pinned](Database& db, const auto& found) { catalogue::set_pinned(db, found, pinned); });
}

Outcome<> Library::remove(const std::string& id) {
  const std::lock_guard lock(change_mutex_);
  return find(id).map([&](const auto& chart) {
    const auto remove_at_once = [&] { change([&](Database&) { return Ids{chart->id}; }); };
    reserve_.spend_if_needed(remove_at_once, [&] {
      remove_files(chart->id);
      remove_rows_bit_by_bit(chart->id);
      remove_at_once();
    });
  });
}

/// Removing a row takes space in SQLite's log, and a chart may have millions.
void Library::remove_rows_bit_by_bit(const std::string& id) {
  constexpr std::int64_t kMostRowsAtOnce = 4096;
  std::int64_t rows_at_once = kMostRowsAtOnce;
  for (bool has_rows = true; has_rows && rows_at_once > 0;) {
    try {
      store_.empty_log();
      store_.write(
          [&](Database& db) { has_rows = catalogue::remove_some_rows(db, id, rows_at_once); });
    } catch (const std::system_error& failure) {
      if (!os::is_out_of_space(failure.code())) throw;
      rows_at_once /= 2;
      has_rows = true;
    }
  }
}

void Library::finish_removal(const Ids& ids) {
  if (ids.empty()) return;
  for (const std::string& id : ids) remove_files(id);
  try {
    store_.write(catalogue::forget_removed);
  } catch (const std::system_error&) {
    // Ignored: the disk is full, and the next change forgets them.
  }
}

void Library::remove_files(const std::string& id) {
  open_packages_.close_all();
  packages_.remove(id);
  derived_.remove(id);
}

void Library::change(const std::function<Ids(Database&)>& work) {
  Change done;
  Ids unowned_blobs;
  store_.write([&](Database& db) {
    catalogue::forget_removed(db);
    done.removed = work(db);
    for (const std::string& id : done.removed) {
      const std::vector<StoredFile> files = catalogue::files_of(db, id);
      catalogue::remove(db, id);
      for (const StoredFile& file : files) {
        if (!catalogue::file_with_hash(db, file.sha256)) unowned_blobs.push_back(file.sha256);
      }
    }
    done.current = catalogue::current(db);
    done.is_current_from_guest = catalogue::is_current_from_guest(db);
  });
  {
    const std::lock_guard lock(current_mutex_);
    current_ = shared(done.current);
  }
  if (listener_) listener_(done);
  finish_removal(done.removed);
  for (const std::string& hash : unowned_blobs) derived_.remove(hash);
}

std::shared_ptr<const Inspection> Library::fresh_inspection(const std::string& id) const {
  const std::lock_guard lock(current_mutex_);
  return fresh_inspection_ && fresh_inspection_->id == id ? fresh_inspection_ : nullptr;
}

// A chart takes long to free, so each swap leaves that until the lock is released.
std::shared_ptr<const void> Library::keep_fresh(std::shared_ptr<const Inspection> inspection) {
  const auto let_go = [this, kept = std::weak_ptr(inspection)](const void* /*nothing*/) {
    std::shared_ptr<const Inspection> dropped;
    const std::lock_guard lock(current_mutex_);
    if (fresh_inspection_ == kept.lock()) fresh_inspection_.swap(dropped);
  };
  {
    const std::lock_guard lock(current_mutex_);
    fresh_inspection_.swap(inspection);
  }
  return {nullptr, let_go};
}

}  // namespace chartd::server
