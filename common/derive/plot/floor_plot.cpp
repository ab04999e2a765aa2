#include "common/derive/plot/floor_plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <set>

#include "common/base/text.hpp"
#include "common/floor/line_floor.hpp"

namespace chartd {
namespace {

constexpr double kWidth = 1200;
constexpr double kLeft = 80;
constexpr double kRightMargin = 24;
constexpr double kPlotWidth = kWidth - kLeft - kRightMargin;
constexpr double kPanelHeight = 150;
constexpr double kLineHeight = 2 * kPanelHeight + 90;
constexpr double kLegendHeight = 30;
constexpr double kNoteLegendSpacing = 70;
constexpr double kModelLegendSpacing = 100;
constexpr int kTimeTicks = 14;
constexpr int kValueTicks = 6;

/// In the order of kSpeedModels, and of NoteType.
constexpr std::array kModelColors{"#0072b2", "#009e73", "#cc79a7", "#d55e00"};
constexpr std::array kNoteColors{"#0ac3ff", "#3b5bdb", "#fe4365", "#e0b400"};

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    switch (c) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      default: escaped += c;
    }
  }
  // XML does not allow U+FFFE and U+FFFF.
  for (const std::string_view banned : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (auto at = escaped.find(banned); at != std::string::npos; at = escaped.find(banned, at)) {
      escaped.replace(at, banned.size(), "\uFFFD");
    }
  }
  return escaped;
}

struct Range {
  double low = 0;
  double high = 0;

  void include(double value) {
    if (!std::isfinite(value)) return;  // the speed at a vertical tangent
    low = std::min(low, value);
    high = std::max(high, value);
  }
  double size() const { return high > low ? high - low : 1; }
  double share(double value) const { return std::clamp((value - low) / size(), 0.0, 1.0); }

  /// Round values, about `count` of them.
  std::vector<double> ticks(int count) const {
    const double rough = size() / count;
    const double decade = std::pow(10, std::floor(std::log10(rough)));
    const double step = decade * (rough > 5 * decade ? 10 : rough > 2 * decade ? 5 : 2);
    std::vector<double> values;
    for (int i = 0; i <= count; ++i) {
      const double value = (std::ceil(low / step) + i) * step;
      if (value <= low + size()) values.push_back(value == 0 ? 0 : value);  // not "-0"
    }
    return values;
  }
};

/// From 0 to just after the last note. Without notes, to the last change of speed.
Range time_range(const Chart& chart, std::span<const std::size_t> lines) {
  Range notes;
  Range events;
  for (const std::size_t index : lines) {
    for (const Note& note : chart.lines[index].notes) {
      notes.include(note.time);
      notes.include(note.end_time);
    }
    for (const Layer& layer : chart.lines[index].layers) {
      for (const Event& e : layer.speed)
        events.include(e.start == e.end ? e.start_time : e.end_time);
    }
  }
  Range range = notes.high > 0 ? notes : Range{.low = 0, .high = events.high};
  constexpr double kSizePerMargin = 25;
  range.high += range.size() / kSizePerMargin;
  return range;
}

/// Even steps, and both sides of each change unless there are too many to see.
std::vector<double> sample_times(const Line& line, const Range& range) {
  constexpr int kSteps = 1100;  // about one a pixel
  constexpr std::size_t kMaxChangeSamples = 22'000;
  std::vector<double> times;
  for (const Layer& layer : line.layers) {
    for (const Event& event : layer.speed) {
      for (const double time : {event.start_time, event.end_time}) {
        if (time <= range.low || time >= range.high) continue;
        times.insert(times.end(), {std::nextafter(time, -HUGE_VAL), time});
      }
    }
  }
  if (times.size() > kMaxChangeSamples) times.clear();
  for (int i = 0; i <= kSteps; ++i) times.push_back(range.low + range.size() * i / kSteps);
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

class Plot {
 public:
  Plot(const Chart& chart, SpeedModelChoice choice, std::span<const std::size_t> lines)
      : chart_(chart), choice_(choice), lines_(lines), time_(time_range(chart, lines)) {}

  std::string draw() {
    put(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
        R"(font-family="sans-serif" font-size="12" fill="#333">)",
        kWidth, kLegendHeight + kLineHeight * static_cast<double>(lines_.size()));
    put("<title>Speed and floor over chart time</title>");
    put(R"(<rect width="100%" height="100%" fill="#fff"/>)");
    for (std::size_t i = 0; i < kNoteColors.size(); ++i) {
      const double x = kLeft + kNoteLegendSpacing * static_cast<double>(i);
      put(R"(<rect x="{}" y="12" width="8" height="8" rx="4" fill="{}"/><text x="{}" y="20">{}</text>)",
          x, kNoteColors[i], x + 13, to_string(static_cast<NoteType>(i + 1)));
    }
    put(R"(<text x="{}" y="20" text-anchor="end">Seconds are chart time, without the offset</text>)",
        kLeft + kPlotWidth);
    double top = kLegendHeight;
    for (const std::size_t index : lines_) {
      draw_line(index, top);
      top += kLineHeight;
    }
    put("</svg>");
    return std::move(svg_);
  }

 private:
  using Series = std::array<std::vector<double>, kSpeedModels.size()>;

  struct Panel {
    double top = 0;
    Range range;

    double y(double value) const {
      // As shares of the panel's height, which leave a margin above and below.
      constexpr double kBottom = 0.96;
      constexpr double kSpan = 0.92;
      return top + kPanelHeight * (kBottom - kSpan * range.share(value));
    }
  };

  template <typename... Args>
  void put(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(std::back_inserter(svg_), format, std::forward<Args>(args)...);
    svg_ += '\n';
  }

  double x(double time) const { return kLeft + kPlotWidth * time_.share(time); }

  void draw_line(std::size_t index, double top) {
    const Line& line = chart_.lines[index];
    const SpeedModel model = resolve_model(choice_, chart_, line);
    own_model_ = static_cast<std::size_t>(model);
    times_ = sample_times(line, time_);
    drawn_ = {};
    Series speeds;
    Series floors;
    for (std::size_t i = 0; i < kSpeedModels.size(); ++i) {
      const LineFloor floor(line, kSpeedModels[i]);
      for (const double time : times_) {
        speeds[i].push_back(floor.speed_at(time));
        floors[i].push_back(floor.at(time));
      }
    }
    put(R"(<text x="{}" y="{}" font-size="14" font-weight="bold">Line {} {}</text>)", kLeft,
        top + 20, index, line.name.empty() ? "" : xml_text(quote(line.name)));
    draw_panel("speed", speeds, top + 30);
    const Panel floor_panel = draw_panel("floor (× 120 px)", floors, top + 40 + kPanelHeight);
    draw_notes(line, LineFloor(line, model), floor_panel);
    for (const double tick : time_.ticks(kTimeTicks)) {
      put(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{:g} s</text>)", x(tick),
          floor_panel.top + kPanelHeight + 16, tick);
    }
    double right = kLeft + kPlotWidth;
    for (std::size_t i = kSpeedModels.size(); i-- > 0;) {
      if (!drawn_[i]) continue;
      put(R"(<text x="{}" y="{}" text-anchor="end" fill="{}">{} {}</text>)", right, top + 20,
          kModelColors[i], i == own_model_ ? "━" : "╍", to_string(kSpeedModels[i]));
      right -= kModelLegendSpacing;
    }
  }

  Panel draw_panel(std::string_view label, const Series& series, double top) {
    Panel panel{.top = top};
    for (const auto& values : series) {
      for (const double value : values) panel.range.include(value);
    }
    put(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="#fafafa" stroke="#bbb"/>)", kLeft, top,
        kPlotWidth, kPanelHeight);
    put(R"svg(<text transform="translate(16 {}) rotate(-90)" text-anchor="middle">{}</text>)svg",
        top + kPanelHeight / 2, label);
    for (const double tick : time_.ticks(kTimeTicks)) {
      put(R"(<path d="M{:.1f} {}v{}" stroke="#e5e5e5"/>)", x(tick), top, kPanelHeight);
    }
    for (const double tick : panel.range.ticks(kValueTicks)) {
      put(R"(<path d="M{} {:.1f}h{}" stroke="#e5e5e5"/>)", kLeft, panel.y(tick), kPlotWidth);
      put(R"(<text x="{}" y="{:.1f}" text-anchor="end">{:.5g}</text>)", kLeft - 6,
          panel.y(tick) + 4, tick);
    }
    for (std::size_t i = 0; i < series.size(); ++i) {
      if (i != own_model_) draw_curve(series, i, panel);
    }
    draw_curve(series, own_model_, panel);
    return panel;
  }

  void draw_curve(const Series& series, std::size_t model, const Panel& panel) {
    constexpr double kVisibleShare = 1e-6;
    const auto differs = [&](std::size_t i) {
      return i < times_.size() && std::abs(series[model][i] - series[own_model_][i]) >
                                      kVisibleShare * panel.range.size();
    };
    std::string path;
    bool is_pen_down = false;
    for (std::size_t i = 0; i < times_.size(); ++i) {
      const bool is_drawn =
          model == own_model_ || (i > 0 && differs(i - 1)) || differs(i) || differs(i + 1);
      if (is_drawn && !std::isnan(series[model][i])) {
        path += fmt::format("{}{:.1f} {:.1f}", is_pen_down ? 'L' : 'M', x(times_[i]),
                            panel.y(series[model][i]));
      }
      is_pen_down = is_drawn && !path.empty();
    }
    if (path.empty()) return;
    drawn_[model] = true;
    put(R"(<path class="{}" d="{}" fill="none" stroke="{}" {}/>)", to_string(kSpeedModels[model]),
        path, kModelColors[model],
        model == own_model_ ? R"(stroke-width="1.8")"
                            : R"(stroke-width="1.2" stroke-dasharray="5 3")");
  }

  void draw_notes(const Line& line, const LineFloor& floor, const Panel& panel) {
    std::set<std::tuple<double, double, NoteType>> marked;  // one mark a pixel
    for (const Note& note : line.notes) {
      const double at = x(note.time);
      const double height = panel.y(floor.at(note.time));
      if (!marked.emplace(std::round(at), std::round(height), note.type).second) continue;
      const char* color = kNoteColors[static_cast<std::size_t>(note.type) - 1];
      put(R"(<circle cx="{:.1f}" cy="{:.1f}" r="2.6" fill="{}" stroke="{}"><title>{}{}</title></circle>)",
          at, height, note.fake ? "none" : color, color, format_beat(note.beat),
          note.fake ? " (fake)" : "");
    }
  }

  const Chart& chart_;
  SpeedModelChoice choice_;
  std::span<const std::size_t> lines_;
  Range time_;
  std::string svg_;

  // Of the line that is being drawn.
  std::size_t own_model_ = 0;
  std::vector<double> times_;
  std::array<bool, kSpeedModels.size()> drawn_{};
};

}  // namespace

std::string floor_plot_svg(const Chart& chart, SpeedModelChoice model,
                           std::span<const std::size_t> lines) {
  return Plot(chart, model, lines).draw();
}

}  // namespace chartd
