#include "server/library/publisher.hpp"

#include <fmt/core.h>

#include "common/check/report.hpp"
#include "common/system/machine.hpp"
#include "server/runtime/log.hpp"

namespace chartd::server {

Inspection Publisher::inspect_upload(Upload& upload, SpeedModelChoice model, bool require_package,
                                     const std::stop_token& stop) {
  const LocalTime began = local_now();
  Inspection inspection = inspect({.path = upload.file().path(),
                                   .settings = settings_.check,
                                   .speed_model = model,
                                   .require_package = require_package,
                                   .known_id = upload.id(),
                                   .display_name = upload.name().empty() ? "chart" : upload.name(),
                                   .stop = stop,
                                   .timeout = stop});
  metrics_.count_validation(to_seconds(local_now() - began), make_report(inspection).ok);
  return inspection;
}

Verdict Publisher::validate(Upload& upload, const CheckRequest& check,
                            const std::stop_token& stop) {
  const Inspection inspection = inspect_upload(upload, check.speed_model, false, stop);
  return {make_report(inspection, check.options).ok,
          report_json(make_report(inspection, check.options), check.language)};
}

Result<Verdict> Publisher::publish(Upload& upload, const CheckRequest& check,
                                   const Arrival& arrival, const std::stop_token& stop) {
  upload.file().start_flush();
  Inspection inspection = inspect_upload(upload, check.speed_model, true, stop);
  Verdict verdict{make_report(inspection, check.options).ok,
                  report_json(make_report(inspection, check.options), check.language)};
  if (verdict.passed && check.speed_model) {
    // The model is for this answer alone. What is stored does not depend on who sent it.
    inspection = inspect_upload(upload, std::nullopt, true, stop);
    if (!make_report(inspection, check.options).ok)
      return Verdict{false, report_json(make_report(inspection, check.options), check.language)};
  }
  if (!verdict.passed) return verdict;

  // Clients ask for the table as soon as they hear of the chart, so it comes first.
  cache_results(library_->derived(), inspection);
  const Result<Library::Added> added = library_->add(upload.file(), inspection, arrival);
  if (!added) {
    library_->derived().remove(inspection.id);
    return tl::unexpected(added.error());
  }
  log_info(fmt::format("Now serving \"{}\", revision {} ({}, {})", inspection.info.name,
                       added->chart.revision, arrival.source, inspection.id.substr(0, 12)));
  for (const auto& hook : hooks_) hook(added->chart);
  verdict.added = *added;
  return verdict;
}

std::unique_ptr<Upload> Publisher::new_upload() const {
  return std::make_unique<Upload>(library_->folder().incoming(),
                                  settings_.check.limits.max_upload_bytes);
}

DerivedKey report_key(const std::string& id, Language language) {
  return {id, language == Language::chinese ? "report-zh.json" : "report-en.json"};
}

DerivedKey floor_key(const std::string& id, SpeedModelChoice model) {
  return {id, fmt::format("floor-{}.json", to_string(model))};
}

void cache_results(DerivedFiles& cache, const Inspection& inspection) {
  const auto keep = [&](const DerivedKey& key, const std::function<std::string()>& text) {
    cache.obtain(key, [&](TempFile& out) {
      out.append(text());
      return Result<>();
    });
  };
  for (const Language language : {Language::english, Language::chinese}) {
    keep(report_key(inspection.id, language),
         [&] { return report_json(make_report(inspection), language) + "\n"; });
  }
  keep(floor_key(inspection.id, std::nullopt),
       [&] { return floor_table_json(*inspection.floors); });
}

}  // namespace chartd::server
