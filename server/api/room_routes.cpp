#include "common/net/url.hpp"
#include "common/protocol/message_json.hpp"
#include "server/api/api.hpp"
#include "server/http/header_text.hpp"
#include "server/rooms/room_socket.hpp"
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

Response redirect_to_blob(const Request& request, const std::string& sha256) {
  std::string address = "/api/v1/blobs/" + sha256;
  if (const auto code = request.query("code")) address += "?code=" + percent_encoded(*code);
  return Response{.status = HttpStatus::temporary_redirect}
      .with("Location", std::move(address))
      .with("Cache-Control", "no-store");
}

/// Lets a page begin its longest download before it knows the room's chart.
Response music_for_phones(Api& api, const Request& request) {
  const auto channel = api.rooms->find(request.parameters.at(0));
  if (!channel) return error_response(channel.error());
  const Room& room = (*channel)->room();
  const std::optional<std::string> id = room.timeline().segments.back().chart;
  if (!id || room.options.sound == SoundPolicy::host) return no_content_response();
  return on(Queue::unpacking, [&api, &request, id] {
    const auto chart = api.library->find(*id);
    if (!chart) return error_response(chart.error());
    const std::optional<NamedFile>& music = (*chart)->description.music;
    return music ? redirect_to_blob(request, music->sha256) : no_content_response();
  });
}

/// The hub saves on the disk's queue, which keeps its order: after a turn there, the change is
/// stored.
Response once_saved(HttpStatus status, std::string json) {
  return on(Queue::disk, [status, json = std::move(json)] {
    return json.empty() ? Response{.status = status} : json_response(json, status);
  });
}

RoomChange read_change(const Fields& body) {
  RoomChange change{.locked = body.optional("locked", &Fields::boolean)};
  if (body.has("reload")) change.reload = read_enum<ReloadPolicy>(body, "reload", kReloadNames);
  if (body.has("sound")) change.sound = read_enum<SoundPolicy>(body, "sound", kSoundNames);
  if (body.mentions("chart"))
    change.chart = RoomChange::Chart{.choice = body.optional("chart", &Fields::text)};
  return change;
}

Response configure(Api& api, const Request& request) {
  auto change = decode_or_fail(ErrorCode::bad_request, request.body.empty() ? "{}" : request.body,
                               read_change);
  if (!change) return error_response(change.error());
  if (change->chart && change->chart->choice && change->chart->choice != kCurrentChart) {
    const auto chart = api.library->find(*change->chart->choice);
    if (!chart) return error_response(chart.error());
    change->chart->stored = room_chart(**chart);
  }
  const std::string& name = request.parameters.at(0);
  const auto apply = [&api, &request, &name, change] {
    const Outcome<bool> is_new = api.rooms->configure(name, *change, api.clock.now());
    if (!is_new) return error_response(is_new.error());
    return once_saved(*is_new ? HttpStatus::created : HttpStatus::ok, show_room(api, request).body);
  };
  // It is stored first, so that a write that fails changes nothing.
  return on(Queue::rooms, [&api, &name, change, apply] {
    const Outcome<RoomRecord> record = api.rooms->record_after(name, *change, api.clock.now());
    if (!record) return error_response(record.error());
    return on(Queue::disk, [&api, record, apply] {
      api.library->store().write([&](Database& db) { save_room(db, *record); });
      return on(Queue::rooms, apply);
    });
  });
}

Response remove_room(Api& api, const Request& request) {
  const std::string& name = request.parameters.at(0);
  if (const Outcome<> allowed = api.rooms->check_removal(name); !allowed) {
    return error_response(allowed.error());
  }
  return on(Queue::disk, [&api, &name] {
    api.library->reserve().spend_if_needed(
        [&] { api.library->store().write([&](Database& db) { erase_room(db, name); }); });
    return on(Queue::rooms, [&api, &name] {
      const Outcome<> removed = api.rooms->remove(name, api.clock.now());
      return removed ? once_saved(HttpStatus::no_content, "") : error_response(removed.error());
    });
  });
}

Response control(Api& api, const Request& request) {
  const Outcome<RoomControl> command = parse_control(request.body);
  if (!command) return error_response(command.error());
  return on(Queue::rooms, [&api, &request, command] {
    const auto channel = api.rooms->find(request.parameters.at(0));
    if (!channel) return error_response(channel.error());
    Room& room = (*channel)->room();
    const ServerTime now = api.clock.now();
    const Outcome<> done = room.control(
        *command, {.name = request.is_host ? "host" : "guest", .is_host = request.is_host}, now);
    if (!done) return error_response(done.error());
    (*channel)->publish(now);
    return json_response(dump(timeline_json(room.timeline())));
  });
}

Response start_tuning(Api& api, const Request& request) {
  const auto channel = api.rooms->find(request.parameters.at(0));
  if (!channel) return error_response(channel.error());
  const Outcome<Tuning> tuning = (*channel)->start_tuning(api.clock.now());
  return tuning ? json_response(dump(tuning_json(*tuning))) : error_response(tuning.error());
}

Response finish_tuning(Api& api, const Request& request) {
  const Outcome<TuningResults> results = parse_tuning_results(request.body);
  if (!results) return error_response(results.error());
  return on(Queue::rooms, [&api, &request, results] {
    const auto channel = api.rooms->find(request.parameters.at(0));
    if (!channel) return error_response(channel.error());
    const Outcome<> done = (*channel)->finish_tuning(*results);
    return done ? Response{.status = HttpStatus::no_content} : error_response(done.error());
  });
}

Response join(Api& api, const Request& request) {
  const auto channel = api.rooms->find(request.parameters.at(0));
  if (!channel) return error_response(channel.error());
  if (request.method != "GET" ||
      lower_case(request.header("upgrade").value_or("")) != "websocket") {
    return error_response(ErrorCode::websocket_required,
                          {"Open this route as a WebSocket.", "请以 WebSocket 的方式打开此路径。"});
  }
  const RoomEntry entry{.room = request.parameters.at(0),
                        .is_host = request.is_host,
                        .is_desk = request.is_host && request.query("desk") == "1"};
  return {.take_over = [&api, entry](UpgradedConnection connection) {
    const auto shared = std::make_shared<UpgradedConnection>(std::move(connection));
    api.queues.submit(Queue::rooms, [&api, entry, shared](const Cancellation&) {
      serve_room_socket(std::move(*shared), entry,
                        {.hub = *api.rooms,
                         .desks = api.desks,
                         .clock = api.clock,
                         .limits = api.settings.rooms});
    });
  }};
}

}  // namespace

void add_room_routes(Router& router, Api& api) {
  const std::string room = "/api/v1/rooms/{room}";
  router.add({.method = "GET",
              .pattern = "/api/v1/rooms",
              .audience = Audience::guest,
              .handler = with_api(api, Queue::rooms, list_rooms)});
  router.add({.method = "GET",
              .pattern = room,
              .audience = Audience::guest,
              .handler = with_api(api, Queue::rooms, show_room)});
  router.add({.method = "PUT",
              .pattern = room,
              .audience = Audience::host,
              .body = Body::json,
              .handler = with_api(api, configure)});
  router.add({.method = "DELETE",
              .pattern = room,
              .audience = Audience::host,
              .handler = with_api(api, Queue::rooms, remove_room)});
  router.add({.method = "POST",
              .pattern = room + "/control",
              .audience = Audience::guest,
              .body = Body::json,
              .handler = with_api(api, control)});
  router.add({.method = "POST",
              .pattern = room + "/tuning",
              .audience = Audience::host,
              .handler = with_api(api, Queue::rooms, start_tuning)});
  router.add({.method = "POST",
              .pattern = room + "/tuning/results",
              .audience = Audience::host,
              .body = Body::json,
              .handler = with_api(api, finish_tuning)});
  router.add({.method = "GET",
              .pattern = room + "/ws",
              .audience = Audience::guest,
              .handler = with_api(api, Queue::rooms, join)});
  router.add({.method = "GET",
              .pattern = "/app/rooms/{room}/music",
              .audience = Audience::guest,
              .handler = with_api(api, Queue::rooms, music_for_phones)});
}

}  // namespace chartd::server
