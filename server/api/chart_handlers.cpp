#include "server/api/chart_handlers.hpp"

#include <algorithm>

#include "common/base/short_text.hpp"
#include "server/library/stored_package.hpp"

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
    return file ? handler(api, request, *file) : error_response(no_such_blob_failure());
  };
}

std::string download_name(const StoredChart& chart, std::string_view ending) {
  constexpr std::size_t kLongestName = 60;
  constexpr std::string_view kForbiddenInFileNames = R"(\/:*?"<>|)";
  std::string name = short_text(chart.description.chart.name, kLongestName);
  const auto is_forbidden = [&](char c) { return kForbiddenInFileNames.find(c) != name.npos; };
  std::ranges::replace_if(name, is_forbidden, '_');
  return fmt::format("{}-r{}{}", name.empty() ? "chart" : name, chart.revision, ending);
}

}  // namespace chartd::server
