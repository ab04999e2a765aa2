#include "common/check/report.hpp"
#include "server/api/derived_reply.hpp"
#include "server/api/query_options.hpp"
#include "server/api/stored_chart.hpp"

namespace chartd::server {
namespace {

Result<std::string> fresh_report(Api& api, const std::string& id, const CheckRequest& check,
                                 const std::stop_token& stop) {
  return stored_request(api, id, check.speed_model, stop).map([&](const InspectRequest& request) {
    return report_json(make_report(inspect(request), check.options), check.language) + "\n";
  });
}

Response report(Api& api, const Request& request, const StoredChart& chart) {
  const Result<CheckRequest> check = check_request_of(request);
  if (!check) return error_response(check.error());
  const ReportOptions& options = check->options;
  // Options combine in too many ways to cache.
  if (check->speed_model || options.strict || options.target_phira || !options.ignore.empty()) {
    return on(Lane::validation, [&api, id = chart.id, check](const std::stop_token& stop) {
      const Result<std::string> text = fresh_report(api, id, *check, stop);
      return text ? json_response(*text) : error_response(text.error());
    });
  }
  return derived_json_reply(
      api, request, report_key(chart.id, check->language),
      [&api, id = chart.id, check](TempFile& out, const std::stop_token& stop) -> Result<> {
        const Result<std::string> text = fresh_report(api, id, *check, stop);
        if (stop.stop_requested()) return tl::unexpected(out_of_time_error());
        return text.map([&](const std::string& json) { out.append(json); });
      });
}

Response floor(Api& api, const Request& request, const StoredChart& chart) {
  const Result<SpeedModelChoice> model = speed_model_of(request);
  if (!model) return error_response(model.error());
  const auto derive = [&api, id = chart.id, model = *model](
                          TempFile& out, const std::stop_token& stop) -> Result<> {
    const Result<Inspection> loaded = read_stored(api, load, id, model, stop);
    if (!loaded) return tl::unexpected(loaded.error());
    const auto table =
        build_floor_table(*loaded->chart, model, api.settings.check.limits.max_table_pieces, stop);
    if (stop.stop_requested()) return tl::unexpected(out_of_time_error());
    if (!table) {
      return refuse(
          422, "limit-exceeded",
          "Under this speed model the table is too large (the setting max_table_pieces).");
    }
    out.append(floor_table_json(*table));
    return {};
  };
  return derived_json_reply(api, request, floor_key(chart.id, *model), derive);
}

/// The file is kept under its own hash, so it is checked against that.
Result<> unpack(Package& package, const StoredFile& wanted, TempFile& out) {
  Sha256 hash;
  if (const Package::File* file = package.find(wanted.name)) {
    package.stream(*file, [&](std::string_view bytes) {
      hash.update(bytes);
      out.append(bytes);
    });
  }
  if (hash.hex() == wanted.sha256) return {};
  return tl::unexpected(unreadable_package_error());
}

Response unpacked_reply(Api& api, const Request& request, const StoredFile& file,
                        bool is_immutable) {
  const auto derive = [&api, file](TempFile& out, const std::stop_token& stop) {
    return open_stored(api, file.chart, stop,
                       [&](Package& from) { return unpack(from, file, out); });
  };
  return derived_reply(api, request, {file.sha256, "blob"},
                       {.etag = file.sha256, .is_immutable = is_immutable}, derive);
}

Response file_by_name(Api& api, const Request& request, const StoredChart& chart) {
  const auto file = api.library->store().read(
      [&](Database& db) { return catalogue::file_named(db, chart.id, request.parameters.at(1)); });
  if (file) return unpacked_reply(api, request, *file, false);
  return error_response(
      {404, "file-not-found", "The package has no such file. The chart's \"files\" lists them."});
}

Response file_by_hash(Api& api, const Request& request, const StoredFile& file) {
  return unpacked_reply(api, request, file, true);
}

}  // namespace

void add_chart_file_routes(Router& router, Api& api) {
  const auto get = [&router](std::string pattern, Handler handler) {
    router.add({"GET", std::move(pattern), Audience::guest, Body::none, std::move(handler)});
  };
  get("/api/v1/charts/{id}/report", with_chart(api, report));
  get("/api/v1/charts/{id}/floor", with_chart(api, floor));
  get("/api/v1/charts/{id}/files/{name...}", with_chart(api, file_by_name));
  get("/api/v1/blobs/{sha256}", with_file(api, file_by_hash));
}

}  // namespace chartd::server
