#include "server/api/query_options.hpp"

#include "server/http/header_text.hpp"

namespace chartd::server {
namespace {

/// A parameter with no value is on.
Outcome<bool> switch_of(const Request& request, std::string_view name) {
  const std::string_view value = request.query(name).value_or("0");
  if (value == "1" || value == "true" || value.empty()) return true;
  if (value == "0" || value == "false") return false;
  return tl::unexpected(bad_parameter(name, {"1 or 0", "1 或 0"}));
}

}  // namespace

Failure bad_parameter(std::string_view name, const Text& wanted) {
  return {.code = ErrorCode::bad_parameter,
          .message = say("?{}= must be {}.", "?{}= 的值必须是：{}。", name, wanted)};
}

Outcome<SpeedModelChoice> speed_model_of(const Request& request) {
  const auto choice = parse_speed_model(request.query("speed_model").value_or("auto"));
  if (choice) return Outcome<SpeedModelChoice>(tl::in_place, *choice);
  return tl::unexpected(
      bad_parameter("speed_model", {"auto, derivative, eased, per-beat or linear",
                                    "auto、derivative、eased、per-beat 或 linear"}));
}

Outcome<Language> checked_language_of(const Request& request) {
  const auto tag = request.query("lang");
  if (!tag || parse_language(*tag)) return request.language();
  return tl::unexpected(bad_parameter("lang", {"en or zh", "en 或 zh"}));
}

Outcome<ReportQuery> report_query_of(const Request& request) {
  const Outcome<SpeedModelChoice> model = speed_model_of(request);
  if (!model) return tl::unexpected(model.error());
  const Outcome<Language> language = checked_language_of(request);
  if (!language) return tl::unexpected(language.error());
  const std::string_view target = request.query("target").value_or("");
  if (!target.empty() && target != "phira") {
    return tl::unexpected(bad_parameter("target", {"phira", "phira"}));
  }
  const Outcome<bool> is_strict = switch_of(request, "strict");
  if (!is_strict) return tl::unexpected(is_strict.error());
  const Outcome<bool> is_deep = switch_of(request, "deep");
  if (!is_deep) return tl::unexpected(is_deep.error());

  ReportOptions options{.strict = *is_strict, .target_phira = !target.empty()};
  for (const auto& [name, value] : request.target.query) {
    if (name != "ignore") continue;
    for (const std::string_view rule : split_items(value, ',')) options.ignore.emplace_back(rule);
  }
  if (const auto problem = options_problem(options)) {
    return fail(ErrorCode::bad_parameter, *problem);
  }
  return ReportQuery{.speed_model = *model,
                     .options = std::move(options),
                     .language = *language,
                     .is_deep = *is_deep};
}

Outcome<std::optional<std::int64_t>> count_of(const Request& request, std::string_view name,
                                              std::int64_t max) {
  const auto text = request.query(name);
  if (!text) return std::optional<std::int64_t>();
  const auto count = parse_count(*text);
  if (count && *count <= static_cast<std::uint64_t>(max)) {
    return std::optional(static_cast<std::int64_t>(*count));
  }
  return tl::unexpected(
      bad_parameter(name, say("a whole number of at most {}", "不超过 {} 的整数", max)));
}

}  // namespace chartd::server
