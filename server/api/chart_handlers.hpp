#pragma once

#include "server/api/api.hpp"

namespace chartd::server {

/// A handler for the stored chart that the route's first placeholder names.
using ChartHandler = Response (*)(Api& api, const Request& request, const StoredChart& chart);
Handler with_chart(Api& api, ChartHandler handler);

/// The same for the file of any stored package whose hash the placeholder is.
using FileHandler = Response (*)(Api& api, const Request& request, const StoredFile& file);
Handler with_file(Api& api, FileHandler handler);

/// A file name that tells charts and revisions apart in a phone's downloads.
std::string download_name(const StoredChart& chart, std::string_view ending);

}  // namespace chartd::server
