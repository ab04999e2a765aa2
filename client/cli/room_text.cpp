#include "client/cli/room_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "client/cli/chart_ids.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/text.hpp"
#include "common/protocol/message_json.hpp"

namespace chartd::cli {
namespace {

/// The protocol's words for roles, members' states, their tuning and actions.
constexpr auto kProtocolWords = std::to_array<FixedText>({{"player", "玩家"},
                                                          {"spectator", "观众"},
                                                          {"loading", "未准备"},
                                                          {"ready", "已准备"},
                                                          {"playing", "游玩中"},
                                                          {"away", "已离开"},
                                                          {"untuned", "未校音"},
                                                          {"tuned", "已校音"},
                                                          {"unheard", "未听到"},
                                                          {"play", "播放"},
                                                          {"pause", "暂停"},
                                                          {"seek", "跳转"},
                                                          {"rate", "变速"},
                                                          {"loop", "设置循环"},
                                                          {"ready_check", "发起准备确认"},
                                                          {"start", "开始"},
                                                          {"reload", "载入新版本"},
                                                          {"chart", "更换谱面"},
                                                          {"open", "开启房间"}});

/// A word that only a newer server knows stays as it is.
Text protocol_word(std::string_view word) {
  const auto* known = std::ranges::find(kProtocolWords, word, &FixedText::english);
  return (known == kProtocolWords.end() ? FixedText{word, word} : *known).owned();
}

void add_clause(Text& sentence, const Text& clause) {
  sentence = say("{}, {}", "{}，{}", sentence, clause);
}

std::string member_table(const Roster& roster, Language language) {
  if (roster.members.empty()) return Text{"No members.\n", "没有成员。\n"}.in(language);
  std::vector<Row> rows{heading_row({{"NAME", "名字"},
                                     {"ROLE", "身份"},
                                     {"STATE", "状态"},
                                     {"ROUND TRIP", "往返时间"},
                                     {"CLOCK", "时钟误差"},
                                     {"SOUND", "声音"},
                                     {"SCORE", "分数"}},
                                    language)};
  const std::string host = Text{"host", "主机"}.in(language);
  for (const Member& member : roster.members) {
    const Status& status = member.status;
    rows.push_back(
        {member.name, protocol_word(to_string(member.role)).in(language),
         protocol_word(to_string(status.state.value_or(MemberState::loading))).in(language),
         status.round_trip ? format_milliseconds(*status.round_trip) : "-",
         status.error_bound ? "±" + format_milliseconds(*status.error_bound) : "-",
         status.tuning ? protocol_word(to_string(*status.tuning)).in(language) : "-",
         status.score ? std::to_string(*status.score) : "-", member.is_host ? host : ""});
  }
  return format_table(rows);
}

FixedText playback_state(const Segment& segment, ServerTime now) {
  if (segment.has_ended(now)) return {"Ended", "已结束"};
  if (segment.paused) return {"Paused", "已暂停"};
  return {"Playing", "播放中"};
}

Text room_heading(const std::string& name, const Segment& segment, const Roster& roster) {
  const Text chart = segment.chart ? say("chart {}", "谱面 {}", short_id(*segment.chart))
                                   : Text{"no chart", "没有谱面"};
  Text heading = say("Room {}: {}", "房间 {}：{}", name, chart);
  if (roster.pending_chart) {
    add_clause(heading, say("{} is waiting", "{} 等待载入", short_id(*roster.pending_chart)));
  }
  if (roster.locked) add_clause(heading, {"locked", "已锁定"});
  if (roster.sound == SoundPolicy::host)
    add_clause(heading, {"only the host plays the music", "仅主机播放音乐"});
  if (roster.ready_check)
    add_clause(heading, {"waiting for all to be ready", "正在等待所有人准备"});
  add_clause(heading, say("lead {}", "提前量 {}", format_milliseconds(roster.lead, 0)));
  return heading;
}

}  // namespace

Text describe_segment(const Segment& segment, ServerTime now) {
  const double position = segment.position_at(now);
  Text text = say("{} at {} music time, {}×", "{}，音乐时间 {}，{}×", playback_state(segment, now),
                  format_clock(position), segment.rate);
  if (segment.loop) {
    add_clause(text, say("looping {} to {}", "循环 {} 到 {}", format_clock(segment.loop->start),
                         format_clock(segment.loop->end)));
  }
  if (segment.by.empty()) return text;
  const bool is_named_host = segment.by_host && segment.by != "host";
  const Text actor =
      is_named_host ? say("{}, the host", "主机 {}", segment.by) : Text{segment.by, segment.by};
  return say("{0} ({1} by {2})", "{0}（由 {2} {1}）", text, protocol_word(segment.action), actor);
}

std::string describe_room(const std::string& reply, Language language) {
  const Json parsed = Json::parse(reply);
  const Fields room(parsed);
  const Roster roster = read_roster(room);
  // The last segment, so that a command just given shows although it lies a little ahead.
  const Segment segment = read_timeline(room.object("timeline")).segments.back();
  const Text heading = room_heading(room.text("name"), segment, roster);
  const Text playback = describe_segment(segment, server_time(room.integer("server_us")));
  return fmt::format("{}\n{}\n\n{}", printable(heading.in(language)),
                     printable(playback.in(language)), member_table(roster, language));
}

std::string describe_rooms(const std::string& reply, Language language) {
  const Json parsed = Json::parse(reply);
  const std::string locked = Text{"locked", "已锁定"}.in(language);
  std::vector<Row> rows{
      heading_row({{"ROOM", "房间"}, {"CHART", "谱面"}, {"MEMBERS", "人数"}}, language)};
  const Fields list(parsed);
  for (const Json& entry : list.list("rooms")) {
    const Fields room(entry);
    rows.push_back(
        {room.text("name"), short_id(room.optional("chart", &Fields::text).value_or("-")),
         std::to_string(room.integer("member_count")), room.boolean("locked") ? locked : ""});
  }
  return format_table(rows);
}

}  // namespace chartd::cli
