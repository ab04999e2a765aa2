#include <algorithm>
#include <array>

#include "common/os/path.hpp"
#include "server/api/api.hpp"
#include "server/api/query_options.hpp"
#include "server/sources/rpe_folders.hpp"
#include "server/sources/source_input.hpp"

namespace chartd::server {
namespace {

Json source_json(const ListedSource& listed, Language language) {
  constexpr std::array kStates{"waiting", "ok", "error"};
  const SourceStatus& status = listed.status;
  Json json = to_json(listed.source);
  json.update({{"removable", listed.origin != SourceOrigin::settings},
               {"state", kStates.at(static_cast<std::size_t>(status.state))},
               {"message", status.message.in(language)},
               {"chart", status.chart.empty() ? Json() : Json(status.chart)},
               {"report", status.report ? report_to_json(*status.report, language) : Json()}});
  return json;
}

Json sources_json(const std::vector<ListedSource>& sources, Language language) {
  Json list = Json::array();
  for (const ListedSource& listed : sources) list.push_back(source_json(listed, language));
  return list;
}

Response list_sources(Api& api, const Request& request) {
  const Outcome<Language> language = checked_language_of(request);
  if (!language) return error_response(language.error());
  return json_response(dump({{"sources", sources_json(api.sources->list(), *language)}}));
}

Response list_found(Api& api, const Request& /*request*/) {
  return on(Queue::derivation, [&api](const Cancellation& cancellation) {
    const std::vector<ListedSource> listed = api.sources->list();
    Json found = Json::array();
    for (const auto& folder : find_rpe_resources(likely_rpe_places(), cancellation.stop)) {
      const Source source{.kind = FeedKind::watch, .place = os::to_utf8(folder)};
      const auto is_it = [&](const auto& known) { return is_same_source(known.source, source); };
      if (std::ranges::none_of(listed, is_it)) found.push_back(to_json(source));
    }
    return json_response(dump({{"found", std::move(found)}}));
  });
}

Outcome<Source> checked(const Api& api, const Source& pasted) {
  return checked_source(pasted, api.reachability.port(), os::this_system());
}

Response add_source(Api& api, const Request& request) {
  const Outcome<Source> source =
      decode_or_fail(ErrorCode::bad_request, request.body, read_source)
          .and_then([&](const Source& pasted) { return checked(api, pasted); });
  if (!source) return error_response(source.error());
  const Sources::Added added = api.sources->add(*source);
  return json_response(dump(source_json(added.listed, request.language())),
                       added.is_new ? HttpStatus::created : HttpStatus::ok);
}

Response remove_source(Api& api, const Request& request) {
  // What was pasted to add a source also removes it. A folder that has gone no longer passes the
  // check, and is then named as the list has it.
  const Outcome<> removed = decode_or_fail(ErrorCode::bad_request, request.body, read_source)
                                .and_then([&](const Source& given) {
                                  return api.sources->remove(checked(api, given).value_or(given));
                                });
  return removed ? no_content_response() : error_response(removed.error());
}

}  // namespace

std::string sources_message(const std::vector<ListedSource>& sources) {
  return dump({{"type", "sources"},
               {"sources",
                {{"en", sources_json(sources, Language::english)},
                 {"zh", sources_json(sources, Language::chinese)}}}});
}

// A path may lie on a slow network drive, so these stay off the queue that saves the catalogue.
void add_source_routes(Router& router, Api& api) {
  const std::string sources = "/api/v1/sources";
  router.add({.method = "GET",
              .pattern = sources,
              .audience = Audience::host,
              .handler = with_api(api, list_sources)});
  router.add({.method = "GET",
              .pattern = sources + "/found",
              .audience = Audience::local_host,
              .handler = with_api(api, list_found)});
  router.add({.method = "POST",
              .pattern = sources,
              .audience = Audience::local_host,
              .body = Body::json,
              .handler = with_api(api, Queue::derivation, add_source)});
  router.add({.method = "DELETE",
              .pattern = sources,
              .audience = Audience::local_host,
              .body = Body::json,
              .handler = with_api(api, Queue::derivation, remove_source)});
}

}  // namespace chartd::server
