#include "common/protocol/message_json.hpp"
#include "server/api/api.hpp"
#include "server/http/header_text.hpp"
#include "server/rooms/room_storage.hpp"

namespace chartd::server {
namespace {

Json room_json(const Room& room, ServerTime now) {
  Json json = roster_json(room.roster(SIZE_MAX));
  json.update({{"name", room.name()},
               {"chart", or_null(room.options.chart)},
               {"server_us", to_us(now)},
               {"timeline", timeline_json(room.timeline())}});
  return json;
}

Response list_rooms(Api& api, const Request& /*request*/) {
  Json rooms = Json::array();
  for (const Room* room : api.rooms->rooms()) {
    rooms.push_back({{"name", room->name()},
                     {"chart", or_null(room->options.chart)},
                     {"locked", room->options.locked},
                     {"member_count", room->members.size()}});
  }
  return json_response(dump({{"rooms", std::move(rooms)}}));
}

Response show_room(Api& api, const Request& request) {
  const auto channel = api.rooms->find(request.parameters.at(0));
  if (!channel) return error_response(channel.error());
  return json_response(dump(room_json((*channel)->room(), api.clock.now())));
}

/// The hub saves on the disk lane, which keeps its order: after a turn there, the change is stored.
Response once_saved(int status, std::string json) {
  return on(Lane::disk, [status, json = std::move(json)] {
    return json.empty() ? Response{.status = status} : json_response(json, status);
  });
}

RoomChange read_change(const Fields& body) {
  RoomChange change{.locked = body.optional("locked", &Fields::boolean)};
  if (body.has("reload")) change.reload = read_enum<ReloadPolicy>(body, "reload", kReloadNames);
  if (body.mentions("chart")) change.chart = {body.optional("chart", &Fields::text)};
  return change;
}

Response configure(Api& api, const Request& request) {
  auto change =
      decode_fields(request.body.empty() ? "{}" : request.body, "bad-request", read_change);
  if (!change) return error_response(change.error());
  if (change->chart && change->chart->choice && change->chart->choice != kCurrentChart) {
    const auto chart = api.library->find(*change->chart->choice);
    if (!chart) return error_response(chart.error());
    change->chart->stored = room_chart(**chart);
  }
  return on(Lane::rooms, [&api, &request, change] {
    const Result<bool> is_new =
        api.rooms->configure(request.parameters.at(0), *change, api.clock.now());
    if (!is_new) return error_response(is_new.error());
    return once_saved(*is_new ? 201 : 200, show_room(api, request).body);
  });
}

Response remove_room(Api& api, const Request& request) {
  const Result<> removed = api.rooms->remove(request.parameters.at(0), api.clock.now());
  return removed ? once_saved(204, "") : error_response(removed.error());
}

Response control(Api& api, const Request& request) {
  const Result<RoomControl> command = decode_control(request.body);
  if (!command) return error_response(command.error());
  return on(Lane::rooms, [&api, &request, command] {
    const auto channel = api.rooms->find(request.parameters.at(0));
    if (!channel) return error_response(channel.error());
    Room& room = (*channel)->room();
    const ServerTime now = api.clock.now();
    const Result<> done =
        room.control(*command, {request.is_host ? "host" : "guest", request.is_host}, now);
    if (!done) return error_response(done.error());
    (*channel)->publish(now);
    return json_response(dump(timeline_json(room.timeline())));
  });
}

Response join(Api& api, const Request& request) {
  const auto channel = api.rooms->find(request.parameters.at(0));
  if (!channel) return error_response(channel.error());
  if (request.method != "GET" ||
      lower_case(request.header("upgrade").value_or("")) != "websocket") {
    return error_response({400, "websocket-required", "Open this route as a WebSocket."});
  }
  return {.joins_room = request.parameters.at(0)};
}

}  // namespace

void add_room_routes(Router& router, Api& api) {
  const std::string room = "/api/v1/rooms/{room}";
  router.add({"GET", "/api/v1/rooms", Audience::guest, Body::none,
              with_api(api, Lane::rooms, list_rooms)});
  router.add({"GET", room, Audience::guest, Body::none, with_api(api, Lane::rooms, show_room)});
  router.add({"PUT", room, Audience::host, Body::json, with_api(api, configure)});
  router.add({"DELETE", room, Audience::host, Body::none, with_api(api, Lane::rooms, remove_room)});
  router.add({"POST", room + "/control", Audience::guest, Body::json, with_api(api, control)});
  router.add({"GET", room + "/ws", Audience::guest, Body::none, with_api(api, Lane::rooms, join)});
}

}  // namespace chartd::server
