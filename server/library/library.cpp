#include "server/library/library.hpp"

#include "common/base/sha256.hpp"
#include "common/base/short_text.hpp"
#include "common/os/file_system.hpp"
#include "common/os/path.hpp"
#include "server/platform/process.hpp"

namespace chartd::server {
namespace {

namespace fs = std::filesystem;
using Ids = std::vector<std::string>;

constexpr std::size_t kLongestSeries = 200;

std::string cache_stamp(CheckSettings settings) {
  return sha256_hex(CHARTD_VERSION + boot_stamp() + settings_file_text(settings_of(settings)));
}

std::shared_ptr<const StoredChart> shared(const std::optional<StoredChart>& chart) {
  return chart ? std::make_shared<const StoredChart>(*chart) : nullptr;
}

bool is_automatic(const std::string& source) { return source == kWatched || source == kFollowed; }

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
void enter(Database& db, const Inspection& inspection, const Arrival& arrival, std::uint64_t size) {
  const std::string& series = arrival.series.empty() ? inspection.series : arrival.series;
  const StoredChart chart{.id = inspection.id,
                          .series = short_text(series, kLongestSeries),
                          .source = arrival.source,
                          .size = static_cast<std::int64_t>(size),
                          .music_seconds = inspection.music_seconds,
                          .description = description_of(inspection)};
  if (!catalogue::find(db, chart.id)) catalogue::add(db, chart);
  catalogue::describe(db, chart, files_of(inspection));
}

}  // namespace

Library::Library(const Settings& settings)
    : settings_(settings),
      folder_(os::path_from_utf8(settings.data_dir)),
      store_(folder_.catalogue()) {
  folder_.prepare();
  derived_.emplace(folder_.cache(), cache_stamp(settings.check), settings.max_cache_bytes);
  current_ = shared(store_.read(catalogue::current));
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

Outcome<> Library::check_quota(std::int64_t more_bytes) {
  const std::int64_t quota = settings_.max_storage_bytes;
  if (quota == 0 || store_.read(catalogue::total_bytes) + more_bytes <= quota) return {};
  return fail(ErrorCode::quota_exceeded,
              say("The library would be over {} bytes. Remove old charts, or raise the "
                  "setting max_storage_bytes.",
                  "谱面库将超过 {} 字节。请删除旧谱面，或调高设置项 max_storage_bytes。", quota));
}

Outcome<Library::Added> Library::add(HashedFile package, const Inspection& inspection,
                                     const Arrival& arrival) {
  const std::lock_guard lock(change_mutex_);
  const std::string& id = inspection.id;
  const bool is_new = !find(id);
  if (is_new) {
    const Outcome<> fits = check_quota(static_cast<std::int64_t>(package.size));
    if (!fits) return tl::unexpected(fits.error());
  }
  // Also for known bytes, so that sending a package again mends a damaged copy.
  package.temp.keep_durably_as(folder_.package(id));
  try {
    change([&](Database& db) {
      enter(db, inspection, arrival, package.size);
      if (arrival.source == kUploaded) catalogue::set_source(db, id, arrival.source);
      catalogue::set_current(db, id);
      if (!is_automatic(arrival.source)) return Ids();
      return catalogue::prunable(db, catalogue::find(db, id)->series, settings_.keep_revisions);
    });
  } catch (...) {
    if (is_new && !find(id)) os::remove_file(folder_.package(id));
    throw;
  }
  return Added{.chart = *find(id).value(), .is_new = is_new};
}

void Library::adopt(const Inspection& inspection) {
  const std::lock_guard lock(change_mutex_);
  change([&](Database& db) {
    enter(db, inspection, {}, fs::file_size(folder_.package(inspection.id)));
    return Ids();
  });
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
  return find(id).map(
      [&](const auto& chart) { change([&](Database&) { return Ids{chart->id}; }); });
}

void Library::change(const std::function<Ids(Database&)>& work) {
  Change done;
  Ids unowned_blobs;
  store_.write([&](Database& db) {
    done.removed = work(db);
    for (const std::string& id : done.removed) {
      const std::vector<StoredFile> files = catalogue::files_of(db, id);
      catalogue::remove(db, id);
      for (const StoredFile& file : files) {
        if (!catalogue::file_with_hash(db, file.sha256)) unowned_blobs.push_back(file.sha256);
      }
    }
    done.current = catalogue::current(db);
  });
  {
    const std::lock_guard lock(current_mutex_);
    current_ = shared(done.current);
  }
  if (listener_) listener_(done);
  for (const std::string& id : done.removed) {
    const fs::path package = folder_.package(id);
    os::remove_file(package);
    os::sync_folder(package.parent_path());
    derived_->remove(id);
  }
  for (const std::string& hash : unowned_blobs) derived_->remove(hash);
}

InspectRequest Library::request_for(const std::string& id, SpeedModelChoice model,
                                    std::stop_token stop) const {
  return {.path = folder_.package(id),
          .settings = settings_.check,
          .speed_model = model,
          .require_package = true,
          .known_id = id,
          .stop = std::move(stop)};
}

}  // namespace chartd::server
