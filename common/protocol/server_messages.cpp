#include "common/protocol/message_json.hpp"

namespace chartd {
namespace {

Json segment_json(const Segment& segment) {
  const auto& loop = segment.loop;
  return {{"at_us", to_us(segment.at)},
          {"chart", or_null(segment.chart)},
          {"position", segment.position},
          {"rate", segment.rate},
          {"paused", segment.paused},
          {"loop", loop ? Json{{"start", loop->start}, {"end", loop->end}} : Json()},
          {"stop_at", or_null(segment.stop_at)},
          {"run_up_until", or_null(segment.run_up_until)},
          {"action", segment.action},
          {"by", segment.by},
          {"by_host", segment.by_host},
          {"pass", segment.pass}};
}

Segment read_segment(const Fields& fields) {
  Segment segment{.at = server_time(fields.integer("at_us")),
                  .chart = fields.optional("chart", &Fields::text),
                  .position = fields.number("position"),
                  .rate = fields.number("rate"),
                  .paused = fields.boolean("paused"),
                  .stop_at = fields.optional("stop_at", &Fields::number),
                  .run_up_until = fields.optional("run_up_until", &Fields::number),
                  .action = fields.optional("action", &Fields::text).value_or(""),
                  .by = fields.optional("by", &Fields::text).value_or(""),
                  .by_host = fields.optional("by_host", &Fields::boolean).value_or(false),
                  .pass = fields.optional("pass", &Fields::integer).value_or(0)};
  if (const auto loop = fields.optional("loop", &Fields::object)) {
    segment.loop = Loop{.start = loop->number("start"), .end = loop->number("end")};
    if (segment.loop->end <= segment.loop->start)
      throw BadField("end", {"after the start", "晚于起点的时间"});
  }
  return segment;
}

std::string message_text(const UnknownMessage& /*unused*/) { return R"({"type":"unknown"})"; }

// Written as text, because the time between `sent` and the write is an error in the probe.
std::string message_text(const Pong& pong) {
  return fmt::format(R"({{"type":"pong","id":{},"client_us":{},"received_us":{},"sent_us":{}}})",
                     pong.ping.id, to_us(pong.ping.sent), to_us(pong.received), to_us(pong.sent));
}

std::string message_text(const Timeline& timeline) { return dump(timeline_json(timeline)); }

std::string message_text(const Welcome& welcome) {
  return dump(
      {{"type", "welcome"}, {"member", welcome.member}, {"rejoin_key", welcome.rejoin_key}});
}

std::string message_text(const Roster& roster) {
  Json json = roster_json(roster);
  json["type"] = "members";
  return dump(json);
}

std::string message_text(const LibraryChanged& library) {
  return dump({{"type", "library"}, {"current", or_null(library.current)}});
}

std::string message_text(const Closing& /*unused*/) { return R"({"type":"closing"})"; }

std::string message_text(const ApiError& error) {
  return dump({{"type", "error"},
               {"status", error.status},
               {"code", error.code},
               {"message", error.message}});
}

ServerMessage read_server_message(const Fields& fields) {
  const std::string type = fields.text("type");
  if (type == "pong") {
    return Pong{
        .ping = {.id = fields.integer("id"), .sent = local_time(fields.integer("client_us"))},
        .received = server_time(fields.integer("received_us")),
        .sent = server_time(fields.integer("sent_us"))};
  }
  if (type == "timeline") return read_timeline(fields);
  if (type == "members") return read_roster(fields);
  if (type == "welcome")
    return Welcome{.member = fields.text("member"), .rejoin_key = fields.text("rejoin_key")};
  if (type == "library")
    return LibraryChanged{.current = fields.optional("current", &Fields::text)};
  if (type == "closing") return Closing{};
  if (type != "error") return UnknownMessage{};
  ApiError error{.code = fields.text("code"), .message = fields.text("message")};
  if (fields.has("status")) error.status = static_cast<int>(fields.integer("status"));
  return error;
}

}  // namespace

Json timeline_json(const Timeline& timeline) {
  Json segments = Json::array();
  for (const Segment& segment : timeline.segments) segments.push_back(segment_json(segment));
  return {{"type", "timeline"},
          {"epoch", timeline.epoch},
          {"sequence", timeline.sequence},
          {"segments", std::move(segments)}};
}

Timeline read_timeline(const Fields& fields) {
  Timeline timeline{
      .epoch = fields.text("epoch"), .sequence = fields.integer("sequence"), .segments = {}};
  for (const Json& segment : fields.list("segments")) {
    timeline.segments.push_back(read_segment(Fields(segment)));
  }
  if (timeline.segments.empty())
    throw BadField("segments", {"a list of at least one segment", "至少含一段的列表"});
  return timeline;
}

Json roster_json(const Roster& roster) {
  Json members = Json::array();
  for (const Member& member : roster.members) {
    Json& json = members.emplace_back(status_json(member.status));
    json["member"] = member.id;
    json["name"] = member.name;
    json["role"] = to_string(member.role);
    json["connected"] = member.connected;
    json["host"] = member.is_host;
  }
  return {{"members", std::move(members)},    {"member_count", roster.member_count},
          {"locked", roster.locked},          {"ready_check", roster.ready_check},
          {"lead_us", roster.lead.count()},   {"reload", to_string(roster.reload)},
          {"sound", to_string(roster.sound)}, {"pending_chart", or_null(roster.pending_chart)}};
}

Roster read_roster(const Fields& fields) {
  Roster roster{.member_count = fields.integer("member_count"),
                .locked = fields.boolean("locked"),
                .ready_check = fields.boolean("ready_check"),
                .lead = Micros(fields.integer("lead_us")),
                .reload = parse_reload_policy(fields.text("reload")).value_or(ReloadPolicy::pause),
                .pending_chart = fields.optional("pending_chart", &Fields::text)};
  if (fields.has("sound"))
    roster.sound = parse_sound_policy(fields.text("sound")).value_or(SoundPolicy::everyone);
  for (const Json& entry : fields.list("members")) {
    const Fields member(entry);
    roster.members.push_back(
        {.id = member.text("member"),
         .name = member.text("name"),
         .role = read_enum<Role>(member, "role", kRoleNames),
         .connected = member.boolean("connected"),
         .status = read_status(member),
         .is_host = member.optional("host", &Fields::boolean).value_or(false)});
  }
  return roster;
}

std::string encode(const ServerMessage& message) {
  return std::visit([](const auto& m) { return message_text(m); }, message);
}

Result<ServerMessage> decode_server_message(std::string_view text) {
  return in_english(decode_or_fail(ErrorCode::bad_message, text, read_server_message));
}

}  // namespace chartd
