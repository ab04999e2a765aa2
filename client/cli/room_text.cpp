#include "client/cli/room_text.hpp"

#include "client/cli/chart_ids.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/text.hpp"
#include "common/protocol/message_json.hpp"

namespace chartd::cli {
namespace {

std::string milliseconds(std::optional<Micros> time, const char* prefix = "") {
  return time ? fmt::format("{}{:.2f} ms", prefix, to_seconds(*time) * 1000) : "-";
}

std::string member_table(const Roster& roster) {
  if (roster.members.empty()) return "No members.\n";
  std::vector<std::vector<std::string>> rows{
      {"NAME", "ROLE", "STATE", "ROUND TRIP", "CLOCK", "SCORE"}};
  for (const Member& member : roster.members) {
    const Status& status = member.status;
    rows.push_back({member.name, std::string(to_string(member.role)),
                    std::string(to_string(status.state.value_or(MemberState::loading))),
                    milliseconds(status.round_trip), milliseconds(status.error_bound, "±"),
                    status.score ? std::to_string(*status.score) : "-"});
  }
  return format_table(rows);
}

}  // namespace

std::string describe_segment(const Segment& segment, ServerTime now) {
  const double position = segment.position_at(now);
  const bool has_ended = segment.stop_at && position >= *segment.stop_at;
  const char* state = segment.paused ? "Paused" : has_ended ? "Ended" : "Playing";
  std::string text = fmt::format("{} at {}, {}×", state, format_clock(position), segment.rate);
  if (segment.loop) {
    text += fmt::format(", looping {} to {}", format_clock(segment.loop->start),
                        format_clock(segment.loop->end));
  }
  if (!segment.by.empty()) text += fmt::format(" ({} by {})", segment.action, segment.by);
  return printable(text);
}

std::string describe_room(const std::string& json) {
  const Json parsed = Json::parse(json);
  const Fields room(parsed);
  const Roster roster = read_roster(room);
  // The last segment, so that a command just given shows although it lies a little ahead.
  const Segment segment = read_timeline(room.object("timeline")).segments.back();
  std::string heading =
      fmt::format("Room {}: {}", room.text("name"),
                  segment.chart ? "chart " + short_id(*segment.chart) : "no chart");
  if (roster.pending_chart) heading += ", " + short_id(*roster.pending_chart) + " is waiting";
  if (roster.locked) heading += ", locked";
  if (roster.ready_check) heading += ", waiting for all to be ready";
  return fmt::format("{}, lead {} ms\n{}\n\n{}", printable(heading), roster.lead.count() / 1000,
                     describe_segment(segment, server_time(room.integer("server_us"))),
                     member_table(roster));
}

std::string describe_rooms(const std::string& json) {
  const Json parsed = Json::parse(json);
  std::vector<std::vector<std::string>> rows{{"ROOM", "CHART", "MEMBERS", ""}};
  for (const Json& entry : Fields(parsed).list("rooms")) {
    const Fields room(entry);
    rows.push_back(
        {room.text("name"), short_id(room.optional("chart", &Fields::text).value_or("-")),
         std::to_string(room.integer("member_count")), room.boolean("locked") ? "locked" : ""});
  }
  return format_table(rows);
}

}  // namespace chartd::cli
