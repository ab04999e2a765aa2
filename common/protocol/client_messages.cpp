#include "common/protocol/message_json.hpp"

namespace chartd {
namespace {

constexpr std::size_t kLongestChartId = 64;

Json message_json(const Ping& ping) {
  return {{"type", "ping"}, {"id", ping.id}, {"client_us", to_us(ping.sent)}};
}

Json message_json(const RoomControl& control) {
  Json json{{"type", "control"}, {"action", to_string(control.action)}};
  if (control.action == Action::seek) json["position"] = control.position;
  if (control.action == Action::rate) json["rate"] = control.rate;
  if (control.action == Action::loop) {
    json["start"] = control.loop ? Json(control.loop->start) : Json();
    json["end"] = control.loop ? Json(control.loop->end) : Json();
  }
  if (control.run_up) json["run_up"] = *control.run_up;
  return json;
}

Json message_json(const Hello& hello) {
  Json json{{"type", "hello"}, {"name", hello.name}, {"role", to_string(hello.role)}};
  if (!hello.rejoin_key.empty()) json["rejoin_key"] = hello.rejoin_key;
  return json;
}

Json message_json(const Status& status) {
  Json json = status_json(status);
  json["type"] = "status";
  return json;
}

RoomControl read_control(const Fields& fields) {
  RoomControl control{.action = read_enum<Action>(fields, "action", kActionNames)};
  if (control.action == Action::seek) control.position = fields.number("position");
  if (control.action == Action::rate) control.rate = fields.number("rate");
  if (control.action == Action::loop && (fields.has("start") || fields.has("end"))) {
    control.loop = Loop{.start = fields.number("start"), .end = fields.number("end")};
  }
  control.run_up = fields.optional("run_up", &Fields::number);
  return control;
}

ClientMessage read_client_message(const Fields& fields) {
  const std::string type = fields.text("type");
  if (type == "ping") {
    return Ping{.id = fields.optional("id", &Fields::integer).value_or(0),
                .sent = local_time(fields.integer("client_us"))};
  }
  if (type == "control") return read_control(fields);
  if (type == "status") return read_status(fields);
  if (type != "hello")
    throw BadField("type",
                   {"one of ping, control, hello, status", " ping、control、hello、status 之一"});
  return Hello{
      .name = fields.optional("name", &Fields::text).value_or(""),
      .role = fields.has("role") ? read_enum<Role>(fields, "role", kRoleNames) : Role::player,
      .rejoin_key = fields.optional("rejoin_key", &Fields::text).value_or("")};
}

std::optional<std::int64_t> read_count(const Fields& fields, const char* key) {
  const auto count = fields.optional(key, &Fields::integer);
  if (count && *count < 0) throw BadField(key, {"0 or more", "非负数"});
  return count;
}

template <typename Enum, std::size_t N>
std::optional<Enum> enum_named(std::string_view name,
                               const std::array<std::string_view, N>& names) {
  const auto* const found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

}  // namespace

std::string_view to_string(Role role) { return kRoleNames[static_cast<int>(role)]; }
std::string_view to_string(MemberState state) { return kStateNames[static_cast<int>(state)]; }
std::string_view to_string(ReloadPolicy policy) { return kReloadNames[static_cast<int>(policy)]; }
std::string_view to_string(SoundPolicy policy) { return kSoundNames[static_cast<int>(policy)]; }
std::string_view to_string(TuningState state) { return kTuningStateNames[static_cast<int>(state)]; }
std::string_view to_string(Action action) { return kActionNames[static_cast<int>(action)]; }

std::optional<ReloadPolicy> parse_reload_policy(std::string_view name) {
  return enum_named<ReloadPolicy>(name, kReloadNames);
}

std::optional<SoundPolicy> parse_sound_policy(std::string_view name) {
  return enum_named<SoundPolicy>(name, kSoundNames);
}

Json status_json(const Status& status) {
  const auto micros = [](std::optional<Micros> time) {
    return time ? Json(time->count()) : Json();
  };
  return {{"state", status.state ? Json(to_string(*status.state)) : Json()},
          {"chart", or_null(status.chart)},
          {"rtt_us", micros(status.round_trip)},
          {"error_bound_us", micros(status.error_bound)},
          {"score", or_null(status.score)},
          {"combo", or_null(status.combo)},
          {"tuning", status.tuning ? Json(to_string(*status.tuning)) : Json()}};
}

Status read_status(const Fields& fields) {
  Status status{.chart = fields.optional("chart", &Fields::text),
                .score = read_count(fields, "score"),
                .combo = read_count(fields, "combo")};
  if (status.chart && status.chart->size() > kLongestChartId)
    throw BadField("chart", {"a chart's id", "谱面的 id"});
  if (fields.has("state")) status.state = read_enum<MemberState>(fields, "state", kStateNames);
  if (fields.has("tuning"))
    status.tuning = read_enum<TuningState>(fields, "tuning", kTuningStateNames);
  if (const auto us = read_count(fields, "rtt_us")) status.round_trip = Micros(*us);
  if (const auto us = read_count(fields, "error_bound_us")) status.error_bound = Micros(*us);
  return status;
}

std::string encode(const ClientMessage& message) {
  return dump(std::visit([](const auto& m) { return message_json(m); }, message));
}

Outcome<ClientMessage> parse_client_message(std::string_view text) {
  return decode_or_fail(ErrorCode::bad_message, text, read_client_message);
}

Outcome<RoomControl> parse_control(std::string_view text) {
  return decode_or_fail(ErrorCode::bad_request, text, read_control);
}

Result<ClientMessage> decode_client_message(std::string_view text) {
  return in_english(parse_client_message(text));
}

Result<RoomControl> decode_control(std::string_view text) {
  return in_english(parse_control(text));
}

}  // namespace chartd
