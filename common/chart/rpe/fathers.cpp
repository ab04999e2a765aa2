#include "common/chart/rpe/fathers.hpp"

#include <vector>

namespace chartd {
namespace {

Place father_place(const ChartReading& reading, std::size_t line) {
  return {
      .file = reading.file, .pointer = fmt::format("/judgeLineList/{}/father", line), .line = line};
}

/// Such as "2 → 5 → 2".
std::string cycle_from(const Chart& chart, std::size_t first) {
  constexpr int kMaxShown = 8;
  std::string text = std::to_string(first);
  std::size_t line = first;
  for (int shown = 0; shown < kMaxShown; ++shown) {
    line = *chart.lines[line].father;
    text += fmt::format(" → {}", line);
    if (line == first) return text;
  }
  return fmt::format("{} → … → {}", text, first);
}

void break_cycles(Chart& chart, ChartReading& reading) {
  constexpr std::size_t kUnvisited = SIZE_MAX;
  std::vector<std::size_t> reached_from(chart.lines.size(), kUnvisited);
  for (std::size_t start = 0; start < chart.lines.size(); ++start) {
    std::size_t line = start;
    while (reached_from[line] == kUnvisited && chart.lines[line].father) {
      reached_from[line] = start;
      line = *chart.lines[line].father;
    }
    if (reached_from[line] != start) continue;
    reading.findings.add_lazily(Rule::father_cycle, [&] {
      return Detail{.message = say("The fathers go round: {}.", "父线形成了循环：{}。",
                                   cycle_from(chart, line)),
                    .place = father_place(reading, line)};
    });
    chart.lines[line].father.reset();
  }
}

}  // namespace

void link_fathers(Chart& chart, std::span<const int> fathers, ChartReading& reading) {
  for (std::size_t line = 0; line < chart.lines.size(); ++line) {
    const int father = fathers[line];
    if (father >= 0 && father < std::ssize(chart.lines)) {
      chart.lines[line].father = father;
    } else if (father != kNoFather) {
      reading.findings.add_lazily(Rule::father_range, reading.breaks(Rule::father_range), [&] {
        return Detail{.message = say("The father is line {}, but the lines run from 0 to {}.",
                                     "父线是 {} 号线，但判定线编号只有 0 到 {}。", father,
                                     chart.lines.size() - 1),
                      .place = father_place(reading, line)};
      });
    }
  }
  break_cycles(chart, reading);
}

}  // namespace chartd
