#pragma once

#include <functional>
#include <stop_token>

#include "common/package/package.hpp"
#include "server/api/api.hpp"

// How a route reaches a stored chart, and what it answers when that fails.

namespace chartd::server {

/// A handler for the stored chart that the route's first placeholder names.
using ChartHandler = Response (*)(Api& api, const Request& request, const StoredChart& chart);
Handler with_chart(Api& api, ChartHandler handler);

/// The same for the file of any stored package whose hash the placeholder is.
using FileHandler = Response (*)(Api& api, const Request& request, const StoredFile& file);
Handler with_file(Api& api, FileHandler handler);

/// Library::request_for(), refused if the package has gone from the disk.
Result<InspectRequest> stored_request(Api& api, const std::string& id, SpeedModelChoice model,
                                      const std::stop_token& stop);

/// inspect() or load() of a stored package. It is refused if the package no longer passes.
Result<Inspection> read_stored(Api& api, Inspection (*read)(const InspectRequest&),
                               const std::string& id, SpeedModelChoice model,
                               const std::stop_token& stop);

/// Gives `work` the stored package. A Refusal that it throws, or a stop, becomes the error.
Result<> open_stored(Api& api, const std::string& id, const std::stop_token& stop,
                     const std::function<Result<>(Package&)>& work);

/// The refusal for a package that has gone from the disk.
ApiError missing_package_error(Api& api, const std::string& id);
ApiError unreadable_package_error();
ApiError out_of_time_error();

}  // namespace chartd::server
