#include "server/library/library.hpp"

#include <fmt/core.h>

#include "common/base/sha256.hpp"
#include "common/base/short_text.hpp"
#include "server/library/description.hpp"
#include "server/platform/boot_stamp.hpp"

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

bool is_automatic(const std::string& source) { return source == "watch" || source == "follow"; }

/// Lists the package, unless it is listed, and describes it.
void enter(Database& db, const Inspection& inspection, const Arrival& arrival, std::uint64_t size) {
  StoredChart chart = described_chart(inspection);
  chart.series =
      short_text(arrival.series.empty() ? inspection.series : arrival.series, kLongestSeries);
  chart.source = arrival.source;
  chart.size = static_cast<std::int64_t>(size);
  if (!catalogue::find(db, chart.id)) catalogue::add(db, chart);
  catalogue::describe(db, chart, described_files(inspection));
}

}  // namespace

Library::Library(const Settings& settings)
    : settings_(settings), folder_(settings.data_dir), store_(folder_.catalogue()) {
  folder_.prepare();
  derived_.emplace(folder_.cache(), cache_stamp(settings.check), settings.max_cache_bytes);
  current_ = shared(store_.read(catalogue::current));
}

std::shared_ptr<const StoredChart> Library::current() const {
  const std::lock_guard lock(current_mutex_);
  return current_;
}

Result<std::shared_ptr<const StoredChart>> Library::find(const std::string& id) {
  auto chart = current();
  if (chart && (id == "current" || id == chart->id)) return chart;
  if (id == "current") {
    return refuse(404, "no-current-chart",
                  "There is no current chart. Upload one: curl -T test.pez ADDRESS/test.pez");
  }
  chart = shared(store_.read([&](Database& db) { return catalogue::find(db, id); }));
  if (chart) return chart;
  return refuse(404, "chart-not-found", "No stored chart has this id. chartctl list shows them.");
}

Result<> Library::check_quota(std::int64_t more_bytes) {
  const std::int64_t quota = settings_.max_storage_bytes;
  if (quota == 0 || store_.read(catalogue::total_bytes) + more_bytes <= quota) return {};
  return refuse(507, "quota-exceeded",
                fmt::format("The library would be over {} bytes. Remove old charts, or raise the "
                            "setting max_storage_bytes.",
                            quota));
}

Result<Library::Added> Library::add(TempFile& file, const Inspection& inspection,
                                    const Arrival& arrival) {
  const std::lock_guard lock(change_mutex_);
  const std::string& id = inspection.id;
  const bool is_new = !find(id);
  if (is_new) {
    const Result<> fits = check_quota(static_cast<std::int64_t>(file.size()));
    if (!fits) return tl::unexpected(fits.error());
  }
  // Also for known bytes, so that sending a package again mends a damaged copy.
  file.keep_durably_as(folder_.package(id));
  try {
    change([&](Database& db) {
      enter(db, inspection, arrival, file.size());
      if (arrival.source == "upload") catalogue::set_source(db, id, arrival.source);
      if (arrival.becomes_current) catalogue::set_current(db, id);
      if (!is_automatic(arrival.source)) return Ids();
      return catalogue::prunable(db, catalogue::find(db, id)->series, settings_.keep_revisions);
    });
  } catch (...) {
    if (is_new && !find(id)) fs::remove(folder_.package(id));
    throw;
  }
  return Added{*find(id).value(), is_new};
}

void Library::adopt(const Inspection& inspection) {
  const std::lock_guard lock(change_mutex_);
  change([&](Database& db) {
    enter(db, inspection, {}, fs::file_size(folder_.package(inspection.id)));
    return Ids();
  });
}

Result<> Library::change_chart(const std::string& id,
                               const std::function<void(Database&, const std::string&)>& work) {
  const std::lock_guard lock(change_mutex_);
  return find(id).map([&](const auto& chart) {
    change([&](Database& db) {
      work(db, chart->id);
      return Ids();
    });
  });
}

Result<> Library::set_current(const std::string& id) {
  return change_chart(id, catalogue::set_current);
}

Result<> Library::set_pinned(const std::string& id, bool pinned) {
  return change_chart(
      id, [pinned](Database& db, const auto& found) { catalogue::set_pinned(db, found, pinned); });
}

Result<> Library::remove(const std::string& id) {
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
    remove_durably(folder_.package(id));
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
          .stop = stop,
          .timeout = stop};
}

}  // namespace chartd::server
