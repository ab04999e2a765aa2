#include "server/api/query_options.hpp"

#include <fmt/core.h>

#include "server/http/header_text.hpp"

namespace chartd::server {
namespace {

auto bad_parameter(std::string_view name, std::string_view wanted) {
  return refuse(400, "bad-parameter", fmt::format("?{}= must be {}.", name, wanted));
}

}  // namespace

Result<SpeedModelChoice> speed_model_of(const Request& request) {
  const auto choice = parse_speed_model(request.query("speed_model").value_or("auto"));
  if (!choice) return bad_parameter("speed_model", "auto, derivative, eased, per-beat or linear");
  return Result<SpeedModelChoice>(tl::in_place, *choice);
}

Result<Language> language_of(const Request& request) {
  const auto tag = request.query("lang");
  if (!tag) return preferred_language(request.header("accept-language").value_or(""));
  if (const auto language = parse_language(*tag)) return *language;
  return bad_parameter("lang", "en or zh");
}

Result<CheckRequest> check_request_of(const Request& request) {
  const Result<SpeedModelChoice> model = speed_model_of(request);
  if (!model) return tl::unexpected(model.error());
  const Result<Language> language = language_of(request);
  if (!language) return tl::unexpected(language.error());
  const std::string_view target = request.query("target").value_or("");
  if (!target.empty() && target != "phira") return bad_parameter("target", "phira");
  const std::string_view strict = request.query("strict").value_or("0");
  const bool is_strict = strict == "1" || strict == "true" || strict.empty();
  if (!is_strict && strict != "0" && strict != "false") return bad_parameter("strict", "1 or 0");

  ReportOptions options{.strict = is_strict, .target_phira = !target.empty()};
  for (const auto& [name, value] : request.target.query) {
    if (name != "ignore") continue;
    for (const std::string_view rule : split_items(value, ',')) options.ignore.emplace_back(rule);
  }
  if (const auto problem = options_problem(options)) {
    return refuse(400, "bad-parameter", problem->in(*language));
  }
  return CheckRequest{*model, std::move(options), *language};
}

Result<std::optional<std::int64_t>> count_of(const Request& request, std::string_view name,
                                             std::int64_t max) {
  const auto text = request.query(name);
  if (!text) return std::optional<std::int64_t>();
  const auto count = parse_count(*text);
  if (count && *count <= static_cast<std::uint64_t>(max))
    return std::optional<std::int64_t>(*count);
  return bad_parameter(name, fmt::format("a whole number of at most {}", max));
}

}  // namespace chartd::server
