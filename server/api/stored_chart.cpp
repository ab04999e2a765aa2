#include "server/api/stored_chart.hpp"

#include "common/base/stop.hpp"

namespace chartd::server {

Handler with_chart(Api& api, ChartHandler handler) {
  return [&api, handler](const Request& request) {
    const auto chart = api.library->find(request.parameters.at(0));
    return chart ? handler(api, request, **chart) : error_response(chart.error());
  };
}

Handler with_file(Api& api, FileHandler handler) {
  return [&api, handler](const Request& request) {
    const auto file = api.library->store().read(
        [&](Database& db) { return catalogue::file_with_hash(db, request.parameters.at(0)); });
    if (file) return handler(api, request, *file);
    return error_response({404, "file-not-found", "No stored package has a file with this hash."});
  };
}

Result<InspectRequest> stored_request(Api& api, const std::string& id, SpeedModelChoice model,
                                      const std::stop_token& stop) {
  InspectRequest request = api.library->request_for(id, model, stop);
  if (!std::filesystem::exists(request.path)) return tl::unexpected(missing_package_error(api, id));
  return request;
}

Result<Inspection> read_stored(Api& api, Inspection (*read)(const InspectRequest&),
                               const std::string& id, SpeedModelChoice model,
                               const std::stop_token& stop) {
  Result<Inspection> inspection = stored_request(api, id, model, stop).map(read);
  if (stop.stop_requested()) return tl::unexpected(out_of_time_error());
  if (inspection && !inspection->chart) return tl::unexpected(unreadable_package_error());
  return inspection;
}

Result<> open_stored(Api& api, const std::string& id, const std::stop_token& stop,
                     const std::function<Result<>(Package&)>& work) {
  const Result<InspectRequest> request = stored_request(api, id, {}, stop);
  if (!request) return tl::unexpected(request.error());
  Result<> done;
  try {
    Package package(request->path, request->settings.limits, stop);
    done = work(package);
  } catch (const Stopped&) {
    return tl::unexpected(out_of_time_error());
  } catch (const Refusal&) {
    done = tl::unexpected(unreadable_package_error());
  }
  if (stop.stop_requested()) return tl::unexpected(out_of_time_error());
  return done;
}

ApiError missing_package_error(Api& api, const std::string& id) {
  if (const auto listed = api.library->find(id); !listed) return listed.error();
  return {
      404, "package-missing",
      "The package's file has gone from the data folder. Upload it again, or remove the chart."};
}

ApiError unreadable_package_error() {
  return {422, "package-unreadable",
          "The stored package can no longer be read. Its report says why, and chartd "
          "--verify-store finds damaged packages."};
}

ApiError out_of_time_error() {
  return {422, "limit-exceeded",
          "Reading the chart took too long (the setting validation_timeout_seconds)."};
}

}  // namespace chartd::server
