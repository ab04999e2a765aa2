#include "client/cli/playtest_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>

#include "client/cli/terminal.hpp"
#include "common/base/text.hpp"

namespace chartd::cli {
namespace {

std::string cell_text(const Json& value) {
  if (value.is_number()) return fmt::format("{:g}", value.get<double>());
  return value.is_string() ? value.get<std::string>() : "-";
}

/// A table of the entries, or nothing if there is none. A column's English heading is its key.
std::string section(const Context& context, const Text& title, const Json& entries,
                    const std::vector<FixedText>& columns) {
  if (entries.empty()) return {};
  std::vector<Row> rows{heading_row(columns, context.language)};
  for (const Json& entry : entries) {
    Row& row = rows.emplace_back();
    for (const FixedText& column : columns)
      row.push_back(cell_text(entry.value(std::string(column.english), Json())));
  }
  return context.translated(title) + "\n" + format_table(rows) + "\n";
}

std::string playtest_tables(const Context& context, const Json& summary) {
  return section(context, {"Players", "玩家"}, summary.at("players"),
                 {{"player", "玩家"},
                  {"runs", "游玩次数"},
                  {"perfect", "Perfect"},
                  {"good", "Good"},
                  {"bad", "Bad"},
                  {"miss", "Miss"},
                  {"median_error_ms", "误差中位数（ms）"},
                  {"device", "设备"}}) +
         section(context, {"Hardest notes (position is music time, in seconds)", "最难的音符"},
                 summary.at("hardest"),
                 {{"line", "判定线"},
                  {"beat", "拍"},
                  {"type", "类型"},
                  {"position", "音乐时间（秒）"},
                  {"misses", "漏键次数"},
                  {"attempts", "尝试次数"}}) +
         section(context, {"Marks (position is music time, in seconds)", "标记"},
                 summary.at("marks"),
                 {{"beat", "拍"},
                  {"position", "音乐时间（秒）"},
                  {"player", "玩家"},
                  {"comment", "备注"}});
}

std::string misses_cell(const Json& tally) {
  const int attempts = tally.at("attempts");
  return attempts == 0 ? "-" : fmt::format("{}/{}", tally.at("misses").get<int>(), attempts);
}

std::string range_cell(const std::string& start, const std::string& end) {
  return start == end ? start : start + " – " + end;
}

/// Its time, beats and lines.
Row passage_row(const Json& passage) {
  const auto clock = [&](const char* key) { return format_clock(passage.at(key), /*decimals=*/1); };
  return {range_cell(clock("start"), clock("end")),
          range_cell(passage.at("start_beat"), passage.at("end_beat")),
          fmt::to_string(fmt::join(passage.at("lines").get<std::vector<int>>(), ", "))};
}

std::string comparison_cell(const Json& change) {
  if (change.is_null()) return "-";
  return misses_cell(change.at("before")) + " → " + misses_cell(change.at("after"));
}

/// Its open comments, and the rules of its findings.
std::string remarks_cell(const Json& spot) {
  std::vector<std::string> remarks;
  for (const Json& mark : spot.at("marks")) {
    if (!mark.at("resolved_at").is_null()) continue;
    const std::string player = mark.at("player");
    const std::string comment = mark.at("comment");
    remarks.push_back(comment.empty() ? player : fmt::format("{}: {}", player, comment));
  }
  for (const Json& finding : spot.at("findings")) {
    std::string rule = finding.at("rule");
    if (std::ranges::count(remarks, rule) == 0) remarks.push_back(std::move(rule));
  }
  return fmt::to_string(fmt::join(remarks, "; "));
}

std::string spot_table(const Context& context, const Json& spots) {
  if (spots.empty()) return {};
  std::vector<Row> rows{heading_row({{"music time", "音乐时间"},
                                     {"beats", "拍"},
                                     {"lines", "判定线"},
                                     {"missed", "漏键"},
                                     {"lean_ms", "偏差（ms）"},
                                     {"before → after", "修改前 → 修改后"},
                                     {"remarks", "备注"}},
                                    context.language)};
  for (const Json& spot : spots) {
    Row& row = rows.emplace_back(passage_row(spot));
    row.insert(row.end(), {misses_cell(spot), cell_text(spot.at("lean_ms")),
                           comparison_cell(spot.at("change")), remarks_cell(spot)});
  }
  return context.translated({"Trouble spots, the worst first", "问题段落，最严重的在前"}) + "\n" +
         format_table(rows) + "\n";
}

std::string changed_passage_table(const Context& context, const Json& changes) {
  if (changes.is_null() || changes.at("passages").empty()) return {};
  std::vector<Row> rows{heading_row({{"music time", "音乐时间"},
                                     {"beats", "拍"},
                                     {"lines", "判定线"},
                                     {"missed before → after", "漏键：修改前 → 修改后"}},
                                    context.language)};
  for (const Json& passage : changes.at("passages")) {
    rows.emplace_back(passage_row(passage)).push_back(comparison_cell(passage));
  }
  const int revision = changes.at("revision");
  return context.translated(say("Changed since revision {}", "自第 {} 版以来的修改", revision)) +
         "\n" + format_table(rows) + "\n";
}

Text suggested_offset_text(const Json& suggested) {
  if (suggested.is_null()) {
    return {"No offset is suggested: that takes two players, and all leaning one way.",
            "暂无偏移建议：需要至少两名玩家，且都偏早或都偏晚。"};
  }
  const double change = suggested.at("change_ms");
  return say("All players hit {}. Change the offset by {:+} ms, to {} ms.",
             "所有玩家都{}。建议把偏移调整 {:+} ms，改为 {} ms。",
             change > 0 ? FixedText{"late", "偏晚"} : FixedText{"early", "偏早"}, change,
             suggested.at("offset_ms").get<double>());
}

Text what_to_write(const Json& advice, const Json& change) {
  const std::string field = advice.at("field");
  return say("In {0}, change {1} from {2:.10g} to {3:.10g}.",
             "请在 {0} 中把 {1} 从 {2:.10g} 改为 {3:.10g}。", advice.at("file").get<std::string>(),
             Text{field, field == "line 1" ? "第一行" : field}, advice.at("value").get<double>(),
             change.at("write").get<double>());
}

Text calibration_text(const Json& calibrated) {
  if (calibrated.is_null()) return {"calibration unknown", "不知是否校准"};
  return calibrated == true ? Text{"calibrated", "已校准"} : Text{"not calibrated", "未校准"};
}

void print_counted_players(const Context& context, const Json& players) {
  std::vector<std::string> counted;
  for (const Json& player : players) {
    if (player.at("counted") != true) continue;
    counted.push_back(context.translated(
        say("{} ({:+.0f} ms, {})", "{}（{:+.0f} ms，{}）", player.at("player").get<std::string>(),
            player.at("median_ms").get<double>(), calibration_text(player.at("calibrated")))));
  }
  if (counted.empty()) return;
  const std::string list = fmt::to_string(fmt::join(counted, context.translated({", ", "、"})));
  print_line(context, say("Counted: {}.", "计入的玩家：{}。", list));
}

void print_offset_advice(const Context& context, const Json& advice) {
  if (const Json& people = advice.at("people"); !people.is_null()) {
    print_line(context, what_to_write(advice, people));
  }
  print_counted_players(context, advice.at("players"));
  const Json& music = advice.at("music");
  if (music.is_null()) return;
  print_line(context,
             say("Measured from the music, the offset to write is {:.10g} ({:+.0f} ms).{}",
                 "按音乐测量，应填写的偏移为 {:.10g}（{:+.0f} ms）。{}",
                 music.at("write").get<double>(), music.at("change_ms").get<double>(),
                 music.at("in_doubt") == true
                     ? FixedText{" That is in doubt, so listen first.", "这一结果存疑，请先试听。"}
                     : FixedText{"", ""}));
}

}  // namespace

void print_playtest(const Context& context, const Json& summary) {
  const std::string tables = spot_table(context, summary.value("spots", Json::array())) +
                             changed_passage_table(context, summary.value("changes", Json())) +
                             playtest_tables(context, summary);
  std::cout << tables;
  if (!tables.empty()) {
    print_line(context, suggested_offset_text(summary.at("suggested_offset")));
    if (summary.contains("offset_advice"))
      print_offset_advice(context, summary.at("offset_advice"));
  } else if (!summary.value("revisions", Json::array()).empty()) {
    print_line(context, {"No result is on this revision's notes, at that rate and of that device.",
                         "此版本的音符上没有符合该倍速和设备的成绩。"});
  } else if (summary.value("scope", "") == "series") {
    print_line(context, {"Nobody has played this chart yet.", "还没有人玩过这张谱面。"});
  } else {
    print_line(context, {"Nobody has played this revision yet. --series counts the others too.",
                         "还没有人玩过这个版本。加上 --series 可计入其他版本。"});
  }
}

}  // namespace chartd::cli
