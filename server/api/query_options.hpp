#pragma once

#include "server/http/request.hpp"
#include "server/library/publisher.hpp"

namespace chartd::server {

/// `?speed_model=`.
Result<SpeedModelChoice> speed_model_of(const Request& request);

/// That, `?target=`, `?strict=`, `?ignore=`, and `?lang=` or else Accept-Language.
Result<CheckRequest> check_request_of(const Request& request);

/// `?lang=`, else Accept-Language.
Result<Language> language_of(const Request& request);

/// A whole number from 0 to `max`, if the parameter is given.
Result<std::optional<std::int64_t>> count_of(const Request& request, std::string_view name,
                                             std::int64_t max);

}  // namespace chartd::server
