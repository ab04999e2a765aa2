#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "common/check/options.hpp"
#include "common/floor/speed_model.hpp"
#include "common/protocol/errors.hpp"
#include "server/http/request.hpp"

namespace chartd::server {

/// `wanted` completes "?NAME= must be".
Failure bad_parameter(std::string_view name, const Text& wanted);

/// `?speed_model=`.
Outcome<SpeedModelChoice> speed_model_of(const Request& request);

/// Request::language(), but a `?lang=` that is not one of ours is refused.
Outcome<Language> checked_language_of(const Request& request);

/// What shapes a report.
struct ReportQuery {
  SpeedModelChoice speed_model;
  ReportOptions options;  ///< from `?target=`, `?strict=` and `?ignore=`
  Language language = Language::english;
  bool is_deep = false;
};

Outcome<ReportQuery> report_query_of(const Request& request);

/// An integer from 0 to `max`, if the parameter is given.
Outcome<std::optional<std::int64_t>> count_of(const Request& request, std::string_view name,
                                              std::int64_t max);

}  // namespace chartd::server
