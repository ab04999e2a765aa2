#include "common/check/reported_spot.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "common/base/text.hpp"
#include "common/check/report_figures.hpp"

namespace chartd {
namespace {

std::string span_text(const std::string& start, const std::string& end) {
  return start == end ? start : start + " – " + end;
}

Text spot_title(const ReportedSpot& spot) {
  Text place = say(
      "{} · beat {}", "{} · 第 {} 拍",
      span_text(format_clock(spot.start, /*decimals=*/1), format_clock(spot.end, /*decimals=*/1)),
      span_text(spot.start_beat, spot.end_beat));
  if (spot.lines.empty()) return place;
  return say("{} · line {}", "{} · {} 号线", place, fmt::to_string(fmt::join(spot.lines, ", ")));
}

Text missed_text(const ReportedSpot::Misses& tally) {
  if (tally.attempts == 0) return {"not played yet", "尚未游玩"};
  return say("{0} of {1} missed", "{1} 次中漏 {0} 次", tally.misses, tally.attempts);
}

std::vector<Text> spot_facts(const ReportedSpot& spot) {
  std::vector<Text> facts;
  if (spot.now.misses > 0) facts.push_back(say("{}.", "{}。", missed_text(spot.now)));
  if (spot.change) {
    facts.push_back(say("Before the change: {}. After it: {}.", "修改前：{}。修改后：{}。",
                        missed_text(spot.change->before), missed_text(spot.change->after)));
  }
  if (spot.lean_ms) {
    facts.push_back(say("Players hit {0:.0f} ms {1} here than elsewhere.",
                        "玩家在这里比别处{1} {0:.0f} 毫秒。", std::abs(*spot.lean_ms),
                        *spot.lean_ms > 0 ? FixedText{"later", "晚"} : FixedText{"earlier", "早"}));
  }
  return facts;
}

Text words_text(const ReportedSpot::Words& words) {
  if (words.text.empty()) return say("{} marked this place.", "{} 标记了此处。", words.player);
  return say("{}: {}", "{}：{}", words.player, words.text);
}

std::string spot_html(const ReportedSpot& spot, Language language) {
  const auto shown = [language](const Text& text) { return html_escaped(text.in(language)); };
  std::string html = fmt::format("<h3>{}</h3>\n<ul>\n", shown(spot_title(spot)));
  for (const Text& fact : spot_facts(spot)) html += fmt::format("<li>{}</li>\n", shown(fact));
  for (const ReportedSpot::Comment& comment : spot.comments) {
    html += "<li>" + shown(words_text(comment.said));
    if (comment.is_resolved) {
      html += fmt::format(R"( <b class="passed">{}</b>)", shown({"Resolved", "已解决"}));
    }
    for (const ReportedSpot::Words& answer : comment.answers) {
      html += fmt::format("<br><small>{}</small>", shown(words_text(answer)));
    }
    html += "</li>\n";
  }
  for (const ReportedFinding* finding : spot.findings) {
    html += fmt::format(R"(<li><span class="{}">{}</span> {}</li>)"
                        "\n",
                        to_string(finding->severity), name_of(finding->severity).in(language),
                        shown(finding->message));
  }
  return html + "</ul>\n";
}

}  // namespace

std::string spots_html(std::span<const ReportedSpot> spots, Language language) {
  if (spots.empty()) return {};
  std::string html = fmt::format("<h2>{}</h2>\n<p><small>{}</small></p>\n",
                                 Text{"Trouble spots", "问题段落"}.in(language),
                                 Text{"From the playtests of all revisions at full speed, the "
                                      "worst first. Times are music time.",
                                      "来自所有版本的原速试玩，最严重的在前。时间为音乐时间。"}
                                     .in(language));
  for (const ReportedSpot& spot : spots) html += spot_html(spot, language);
  return html;
}

}  // namespace chartd
