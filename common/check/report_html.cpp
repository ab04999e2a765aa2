#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "common/check/report.hpp"
#include "common/check/report_figures.hpp"
#include "common/check/report_words.hpp"
#include "common/check/reported_spot.hpp"

namespace chartd {
namespace {

constexpr std::string_view kPageStyle = R"(
:root { color-scheme: light dark; --dim: #667; --line: #8884; --error: #c62828; --warning: #a86400;
  --hint: #1668b8; --passed: #1b7f3b; }
@media (prefers-color-scheme: dark) {
  :root { --dim: #aab; --error: #ff8a80; --warning: #ffc14d; --hint: #7cbcff; --passed: #6fdc8c; }
}
body { font: 16px/1.5 system-ui, sans-serif; max-width: 860px; margin: 2em auto; padding: 0 1em;
  overflow-wrap: anywhere; }
article + article { border-top: 2px solid var(--line); margin-top: 3em; }
h1 { margin-bottom: 0; } h2 { margin: 1.6em 0 .4em; font-size: 1.2em; }
h3 { margin: 1.4em 0 .3em; font-size: 1em; } p, ul { margin: .3em 0; }
small, footer { color: var(--dim); } footer { margin-top: 3em; font-size: .8em; }
.verdict { font-size: 1.2em; border: 1px solid var(--line); border-radius: 8px; padding: .6em 1em;
  margin-top: 1em; }
.error { color: var(--error); } .warning { color: var(--warning); } .hint, .lag { color: var(--hint); }
.passed { color: var(--passed); } li:target { background: var(--line); }
figure { margin: 0; overflow-x: auto; } svg { display: block; min-width: 600px; font-size: 12px; }
text { fill: var(--dim); } circle { fill: currentColor; fill-opacity: .8; }
.middle { text-anchor: middle; } .end { text-anchor: end; } .grid { stroke: var(--line); }
.zero { stroke: var(--passed); stroke-width: 2; } polyline { fill: none; stroke: var(--hint); }
)";

std::string title_of(const Report& report) {
  if (report.chart && !report.chart->name.empty()) return report.chart->name;
  return report.source.empty() ? "chartd" : report.source;
}

/// Every string from a report passes through html_escaped().
class ArticleWriter {
 public:
  ArticleWriter(const Report& report, std::size_t index, Language language)
      : report_(report), anchor_(fmt::format("finding-{}-", index)), language_(language) {}

  std::string write(std::span<const ReportedSpot> spots) {
    write_heading();
    html_ += spots_html(spots, language_);
    if (report_.is_deep) write_timing();
    if (const std::string figure = findings_figure(report_, anchor_, language_); !figure.empty()) {
      html_ += fmt::format("<h2>{}</h2>\n<figure>{}</figure>\n",
                           shown({"Along the song", "在曲中的位置"}), figure);
    }
    if (!report_.findings.empty())
      html_ += fmt::format("<h2>{}</h2>\n", shown({"Findings", "检查结果"}));
    for (const std::span<const ReportedFinding> group : groups_of(report_)) write_group(group);
    return "<article>\n" + html_ + "</article>\n";
  }

 private:
  std::string shown(const Text& text) const { return html_escaped(text.in(language_)); }

  void write_heading() {
    html_ += fmt::format("<h1>{}</h1>\n", html_escaped(title_of(report_)));
    if (report_.chart) {
      std::vector<std::string> facts = chart_facts(*report_.chart, language_);
      std::erase(facts, report_.chart->name);
      html_ += fmt::format("<p>{}</p>\n", html_escaped(fmt::to_string(fmt::join(facts, " · "))));
    }
    if (!report_.id.empty())
      html_ += fmt::format("<small>SHA-256 {}</small>\n", html_escaped(report_.id));
    html_ += fmt::format(R"(<p class="verdict"><b class="{}">{}</b>{}</p>)"
                         "\n",
                         report_.ok ? "passed" : "error",
                         shown(report_.ok ? Text{"Passed", "通过"} : Text{"Failed", "未通过"}),
                         shown(say(": {}", "：{}", counts_text(report_.counts))));
    if (report_.is_deep) return;
    html_ += fmt::format("<p><small>{}</small></p>\n",
                         shown({"The music and pictures were not decoded, and the timing was not "
                                "measured: that takes --deep.",
                                "未解码音乐和图片，也未测量对齐情况：这需要 --deep。"}));
  }

  void write_timing() {
    html_ += fmt::format("<h2>{}</h2>\n<p>{}</p>\n", shown({"Timing", "对齐"}),
                         shown(timing_text(report_.timing)));
    if (!report_.timing) return;
    html_ += fmt::format("<figure>{}</figure>\n<p><small>{}</small></p>\n",
                         lag_figure(report_, language_),
                         shown({"Above the line, the music comes after the notes. A level row of "
                                "dots off the line is a wrong offset, and a slope is a wrong BPM.",
                                "点在基准线上方，表示音乐比音符晚。各点水平但偏离基准线，说明延迟有"
                                "误；呈斜线，说明 BPM 有误。"}));
  }

  void write_group(std::span<const ReportedFinding> group) {
    const ReportedFinding& first = group.front();
    const RuleInfo* info = find_rule(first.rule);
    html_ +=
        fmt::format(R"(<h3><span class="{}">{}</span> {} <small>{}</small></h3>)"
                    "\n<ul>\n",
                    to_string(first.severity), name_of(first.severity).in(language_),
                    info == nullptr ? "" : shown(info->title.owned()), html_escaped(first.rule));
    std::vector<std::string> fixes;
    for (const ReportedFinding& finding : group) {
      write_finding(finding);
      std::string fix = shown(finding.fix);
      if (std::ranges::count(fixes, fix) == 0) fixes.push_back(std::move(fix));
    }
    const auto omitted = std::ranges::find(report_.omitted, first.rule, &OmittedFindings::rule);
    if (written_rules_.insert(first.rule).second && omitted != report_.omitted.end()) {
      html_ += fmt::format("<li><small>{}</small></li>\n",
                           shown(say("… and {} more", "……另有 {} 处", omitted->count)));
    }
    html_ += "</ul>\n";
    for (const std::string& fix : fixes)
      html_ += fmt::format("<p><b>{}</b>{}</p>\n", shown({"Fix: ", "修复："}), fix);
  }

  void write_finding(const ReportedFinding& finding) {
    html_ += fmt::format(R"(<li id="{}{}">{})", anchor_, &finding - report_.findings.data(),
                         shown(finding.message));
    if (finding.breaks == Breaks::phira) {
      html_ +=
          fmt::format(R"( <b class="error">{}</b>)", shown({"Breaks Phira.", "Phira 无法游玩。"}));
    }
    html_ +=
        fmt::format("<br><small>{}</small></li>\n", html_escaped(place_text(finding, language_)));
  }

  const Report& report_;
  std::string anchor_;
  Language language_;
  std::set<std::string> written_rules_;
  std::string html_;
};

/// Only a page of one report has spots.
std::string page_of(std::span<const Report> reports, std::span<const ReportedSpot> spots,
                    Language language) {
  const Text title = reports.size() == 1
                         ? say("Report on {}", "{} 的检查报告", title_of(reports.front()))
                         : Text{"Reports", "检查报告"};
  std::string html = fmt::format(R"(<!doctype html>
<html lang="{}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>{}</style>
</head>
<body>
)",
                                 language == Language::chinese ? "zh-CN" : "en",
                                 html_escaped(title.in(language)), kPageStyle);
  for (std::size_t index = 0; index < reports.size(); ++index) {
    html += ArticleWriter(reports[index], index, language).write(spots);
  }
  const Text footer = say(
      "Checked by chartd {}. Music time counts from the start of the music. Chart time counts from "
      "beat 0, and is music time less the offset.",
      "由 chartd {} 检查。音乐时间从音乐开头算起；谱面时间从第 0 拍算起，等于音乐时间减去延迟。",
      CHARTD_VERSION);
  return html + fmt::format("<footer>{}</footer>\n</body>\n</html>\n", footer.in(language));
}

}  // namespace

std::string report_html(std::span<const Report> reports, Language language) {
  return page_of(reports, {}, language);
}

std::string report_html(const Report& report, std::span<const ReportedSpot> spots,
                        Language language) {
  return page_of({&report, 1}, spots, language);
}

}  // namespace chartd
