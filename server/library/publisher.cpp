#include "server/library/publisher.hpp"

#include <utility>

#include "common/time/local_clock.hpp"
#include "server/library/deep_check.hpp"
#include "server/library/derivations.hpp"
#include "server/runtime/log.hpp"

namespace chartd::server {

InspectRequest Publisher::request_for(const HashedFile& file, const CheckRequest& check) const {
  return {.path = file.temp.path(),
          .settings = settings_.check,
          .speed_model = check.speed_model,
          .known_id = file.sha256,
          .display_name = check.file_name.empty() ? "chart" : check.file_name,
          .stop = check.cancellation.stop,
          .timeout = check.cancellation.timeout,
          .is_deep = check.is_deep};
}

Inspection Publisher::inspect_and_count(InspectRequest request) {
  std::optional<StoredMediaCache> cache;
  if (library_ != nullptr) {
    request.media_cache = &cache.emplace(library_->derived(), StoredMediaCache::Access::read_only);
  }
  const LocalTime began = local_now();
  Inspection inspection = inspect(request);
  metrics_.count_validation(to_seconds(local_now() - began), make_report(inspection).ok);
  return inspection;
}

Report Publisher::validate(const HashedFile& file, const CheckRequest& check) {
  return make_report(inspect_and_count(request_for(file, check)), check.options);
}

Outcome<Verdict> Publisher::publish(HashedFile package, const CheckRequest& check,
                                    const Arrival& arrival) {
  InspectRequest request = request_for(package, check);
  request.require_package = true;
  Inspection inspection = inspect_and_count(request);
  Report report = make_report(inspection, check.options);
  if (report.ok && (check.speed_model || check.is_deep)) {
    // Those two are for this answer alone. What is stored is inspected without them, and must pass
    // there too.
    request.speed_model.reset();
    request.is_deep = false;
    inspection = inspect_and_count(request);
    if (!make_report(inspection, {.ignore = check.options.ignore}).ok) {
      report = make_report(inspection, check.options);
    }
  }
  if (!report.ok) return Verdict{.report = std::move(report)};
  std::optional<SplicedZip> split;
  if (arrival.is_automatic()) split = split_zip(package, library_->packages().parts());
  return store(split ? NewPackage(std::move(*split)) : NewPackage(std::move(package)),
               std::move(inspection), std::move(report), arrival);
}

Outcome<Verdict> Publisher::publish(PackedInspection folder, ZipSplicer& splicer,
                                    const Arrival& arrival) {
  SplicedZip zip{.size = ZipSplicer::least_size(folder.inspection), .sha256 = folder.inspection.id};
  // One that cannot fit is refused without being copied.
  if (std::cmp_less_equal(zip.size, library_->limits().max_upload_bytes))
    zip = splicer.splice(folder);
  take_as_zip(folder.inspection, zip.sha256, zip.size, settings_.check);
  Report report = make_report(folder.inspection);
  metrics_.count_validation(folder.seconds, report.ok);
  if (!report.ok) return Verdict{.report = std::move(report)};
  return store(std::move(zip), std::move(folder.inspection), std::move(report), arrival);
}

Outcome<Verdict> Publisher::store(NewPackage package, Inspection inspected, Report report,
                                  const Arrival& arrival) {
  const auto inspection = std::make_shared<const Inspection>(std::move(inspected));
  // Clients ask for the tables as soon as they hear of the chart, so those come first.
  derive::cache_results(*library_, *inspection);
  const std::shared_ptr<const void> kept_fresh = library_->keep_fresh(inspection);
  Outcome<Library::Added> added = library_->add(std::move(package), *inspection, arrival);
  if (!added) {
    library_->derived().remove(inspection->id);
    return tl::unexpected(added.error());
  }
  const StoredChart& chart = added->chart;
  log_info(say("Now serving \"{}\", revision {} ({}, {:.12})", "已发布“{}”的第 {} 版（{}，{:.12}）",
               chart.description.chart.name, chart.revision, arrival.source, chart.id));
  derivations_->forget_failures();
  for (Derivation& need : derive::first_needs_of_player(*library_, chart)) {
    derivations_->prepare(std::move(need), kept_fresh);
  }
  // This leaves the deep report in both languages.
  Derivation deep = derive::deep_report(*library_, chart, Language::english);
  deep.queue = Queue::background;
  derivations_->prepare(std::move(deep), kept_fresh);
  return Verdict{.report = std::move(report), .added = std::move(*added)};
}

}  // namespace chartd::server
