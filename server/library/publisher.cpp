#include "server/library/publisher.hpp"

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
  return store(std::move(package), inspection, arrival).map([&](Library::Added added) {
    return Verdict{.report = std::move(report), .added = std::move(added)};
  });
}

Outcome<Library::Added> Publisher::store(HashedFile package, const Inspection& inspection,
                                         const Arrival& arrival) {
  // Clients ask for the table as soon as they hear of the chart, so it comes first.
  derive::cache_results(*library_, inspection);
  Outcome<Library::Added> added = library_->add(std::move(package), inspection, arrival);
  if (!added) {
    library_->derived().remove(inspection.id);
    return added;
  }
  log_info(say("Now serving \"{}\", revision {} ({}, {:.12})", "已发布“{}”的第 {} 版（{}，{:.12}）",
               added->chart.description.chart.name, added->chart.revision, arrival.source,
               inspection.id));
  derivations_->forget_failures();
  for (Derivation& need : derive::first_needs_of_player(*library_, added->chart)) {
    derivations_->prepare(std::move(need));
  }
  // Whatever the language, this leaves the analyses from which any deep report is quickly made.
  Derivation deep = derive::deep_report(*library_, added->chart, Language::english);
  deep.queue = Queue::background;
  derivations_->prepare(std::move(deep));
  return added;
}

}  // namespace chartd::server
