#include "common/check/report_figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/base/text.hpp"
#include "common/check/report_words.hpp"

namespace chartd {
namespace {

// In the SVG's own units.
constexpr double kFigureWidth = 860;
constexpr double kPlotLeft = 170;
constexpr double kPlotRight = 840;
constexpr double kAxisHeight = 40;

/// 1, 2 or 5 times a power of ten, so that `range` holds at most `most_steps` of them.
double round_step(double range, double most_steps) {
  const double power = std::pow(10, std::floor(std::log10(range / most_steps)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power * most_steps >= range) return factor * power;
  }
  return 10 * power;
}

class SongAxis {
 public:
  explicit SongAxis(const Report& report) {
    if (report.chart && report.chart->music_seconds) {
      seconds_ = std::max(seconds_, *report.chart->music_seconds);
      return;
    }
    for (const ReportedFinding& finding : report.findings) {
      seconds_ = std::max(seconds_, finding.music_time.value_or(0));
    }
  }

  /// A time outside the song is drawn at its nearer end.
  double x_of(double music_time) const {
    return std::lerp(kPlotLeft, kPlotRight, std::clamp(music_time / seconds_, 0.0, 1.0));
  }

  /// The figure: `content`, which is `height` tall, over a grid of times.
  std::string around(const std::string& content, double height, const Text& title,
                     Language language) const {
    constexpr int kMostTicks = 10;
    std::string svg = fmt::format(R"(<svg viewBox="0 0 {} {}" role="img" aria-label="{}">)",
                                  kFigureWidth, height + kAxisHeight, title.in(language));
    const double step = std::max(1.0, round_step(seconds_, kMostTicks));
    for (int tick = 0; tick <= kMostTicks && tick * step <= seconds_; ++tick) {
      svg += fmt::format(
          R"(<path class="grid" d="M{0:.1f} 0V{1}"/><text class="middle" x="{0:.1f}" y="{1}" dy="15">{2}</text>)",
          x_of(tick * step), height, format_clock(tick * step, /*decimals=*/0));
    }
    svg += fmt::format(R"(<text class="middle" x="{}" y="{}" dy="33">{}</text>)",
                       (kPlotLeft + kPlotRight) / 2, height,
                       FixedText{"music time", "音乐时间"}.in(language));
    return svg + content + "</svg>\n";
  }

 private:
  double seconds_ = 1;
};

std::string row_with_label(double y, std::string_view label, std::string_view style) {
  return fmt::format(
      R"(<path class="{0}" d="M{1} {2:.1f}H{3}"/><text class="end" x="{1}" y="{2:.1f}" dx="-12" dy="4">{4}</text>)",
      style, kPlotLeft, y, kPlotRight, html_escaped(label));
}

}  // namespace

std::string html_escaped(std::string_view text) {
  std::string escaped;
  for (const char byte : printable(text)) {
    switch (byte) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      case '\'': escaped += "&#39;"; break;
      default: escaped += byte;
    }
  }
  return escaped;
}

std::string findings_figure(const Report& report, const std::string& anchor, Language language) {
  constexpr double kRowHeight = 22;
  const SongAxis axis(report);
  std::string rows;
  double height = 0;
  for (const std::span<const ReportedFinding> group : groups_of(report)) {
    const double y = height + kRowHeight / 2;
    std::string marks;
    for (const ReportedFinding& finding : group) {
      if (!finding.music_time) continue;
      marks += fmt::format(
          R"(<a href="#{}{}"><circle class="{}" cx="{:.1f}" cy="{}" r="5"><title>{}</title></circle></a>)",
          anchor, &finding - report.findings.data(), to_string(finding.severity),
          axis.x_of(*finding.music_time), y, html_escaped(place_text(finding, language)));
    }
    if (marks.empty()) continue;
    rows += row_with_label(y, group.front().rule, "grid") + marks;
    height += kRowHeight;
  }
  if (rows.empty()) return "";
  return axis.around(rows, height, {"Findings along the song", "问题在曲中的位置"}, language);
}

std::string lag_figure(const Report& report, Language language) {
  constexpr double kHeight = 200;
  constexpr double kMargin = 10;
  constexpr double kLeastReachMs = 25;
  constexpr double kMostRows = 6;
  if (!report.timing) return "";
  double lowest = -kLeastReachMs;
  double highest = kLeastReachMs;
  for (const LagPoint& point : report.timing->points) {
    lowest = std::min(lowest, point.lag_ms);
    highest = std::max(highest, point.lag_ms);
  }
  const double step = round_step(highest - lowest, kMostRows);
  const auto first_row = static_cast<int>(std::floor(lowest / step));
  const auto last_row = static_cast<int>(std::ceil(highest / step));
  const auto y_of = [&](double lag_ms) {
    return std::lerp(kHeight - kMargin, kMargin,
                     (lag_ms / step - first_row) / (last_row - first_row));
  };
  std::string content;
  for (int row = first_row; row <= last_row; ++row) {
    const Text label = row == 0 ? Text{"in time", "对齐"} : say("{:+} ms", "{:+} 毫秒", row * step);
    content += row_with_label(y_of(row * step), label.in(language), row == 0 ? "zero" : "grid");
  }
  const SongAxis axis(report);
  std::string line;
  std::string dots;
  for (const LagPoint& point : report.timing->points) {
    const double x = axis.x_of(point.music_time);
    line += fmt::format("{:.1f},{:.1f} ", x, y_of(point.lag_ms));
    dots += fmt::format(
        R"(<circle class="lag" cx="{:.1f}" cy="{:.1f}" r="3.5"><title>{}</title></circle>)", x,
        y_of(point.lag_ms), say("{:+.1f} ms", "{:+.1f} 毫秒", point.lag_ms).in(language));
  }
  content += fmt::format(R"(<polyline points="{}"/>{})", line, dots);
  return axis.around(content, kHeight, {"The lag along the song", "全曲的偏差"}, language);
}

}  // namespace chartd
