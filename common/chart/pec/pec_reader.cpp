#include "common/chart/pec/pec_reader.hpp"

#include <algorithm>
#include <array>

#include "common/base/stop.hpp"
#include "common/base/text.hpp"
#include "common/chart/event_lists.hpp"
#include "common/chart/event_value.hpp"
#include "common/chart/pec/pec_check.hpp"
#include "common/chart/timing.hpp"

namespace chartd {
namespace {

constexpr double kPecWidth = 2048;
constexpr double kPecHeight = 1400;
constexpr double kPecSpeedScale = 9.0 / 14;
constexpr std::size_t kLongestCommandName = 2;
// Larger numbers are clamped to these, so that converting them to integers is defined.
constexpr double kLargestEasing = 2e9;
constexpr double kLargestLineNumber = 1e15;

struct Command {
  std::string_view name;
  std::size_t argument_count;
  std::string_view arguments;
};

constexpr auto kCommands = std::to_array<Command>({
    {.name = "bp", .argument_count = 2, .arguments = "beat bpm"},
    {.name = "n1", .argument_count = 5, .arguments = "line beat x side fake"},
    {.name = "n2", .argument_count = 6, .arguments = "line beat end x side fake"},
    {.name = "n3", .argument_count = 5, .arguments = "line beat x side fake"},
    {.name = "n4", .argument_count = 5, .arguments = "line beat x side fake"},
    {.name = "#", .argument_count = 1, .arguments = "speed"},
    {.name = "&", .argument_count = 1, .arguments = "size"},
    {.name = "cv", .argument_count = 3, .arguments = "line beat speed"},
    {.name = "cp", .argument_count = 4, .arguments = "line beat x y"},
    {.name = "cd", .argument_count = 3, .arguments = "line beat degrees"},
    {.name = "ca", .argument_count = 3, .arguments = "line beat alpha"},
    {.name = "cm", .argument_count = 6, .arguments = "line beat end x y easing"},
    {.name = "cr", .argument_count = 5, .arguments = "line beat end degrees easing"},
    {.name = "cf", .argument_count = 4, .arguments = "line beat end alpha"},
});

const Command* find_command(std::string_view word) {
  if (word.size() > kLongestCommandName) return nullptr;
  const auto* command = std::ranges::find(kCommands, lower_case(word), &Command::name);
  return command == kCommands.end() ? nullptr : command;
}

/// Takes the first word off `text`. "#" and "&" are words even with no space after them.
std::string_view take_word(std::string_view& text) {
  const auto is_blank = [](char letter) { return letter == ' ' || letter == '\t'; };
  const auto* start = std::ranges::find_if_not(text, is_blank);
  const bool is_mark = start != text.end() && (*start == '#' || *start == '&');
  const auto* end = is_mark ? start + 1 : std::find_if(start, text.end(), is_blank);
  text = {end, text.end()};
  return {start, end};
}

/// Sorts the events. PEC gives an eased event only its end value, so it starts from the value that
/// the list has at that time. At equal times, an event that sets a value comes first.
void fill_start_values(Events& events, bool eases) {
  const auto times = [](const Event& event) {
    return std::pair(event.start_time, event.end_time > event.start_time);
  };
  if (!std::ranges::is_sorted(events, {}, times)) std::ranges::stable_sort(events, {}, times);
  for (std::size_t i = 0; eases && i < events.size(); ++i) {
    Event& event = events[i];
    if (event.end_time <= event.start_time) continue;
    const Event before = i == 0 ? Event{.end_time = -HUGE_VAL} : events[i - 1];
    const double share = progress_at(before, event.start_time);
    event.start = share == 1 ? before.end : before.start + (before.end - before.start) * share;
  }
}

class PecReader {
 public:
  explicit PecReader(ChartReading& reading) : reading_(reading) {
    if (reading.acceptance == nullptr) return;
    check_.emplace(reading.acceptance->pec, reading.file, reading.findings);
  }

  std::optional<Chart> read(std::string_view text) {
    if (!read_offset(text)) return std::nullopt;
    while (!text.empty()) {
      throw_if_stopped(reading_.stop);
      read_commands(next_line(text));
    }
    if (tempo_.empty() && has_good_tempo_) {
      reading_.findings.add(
          Rule::bpm_invalid,
          {.message = {"The chart has no BPM.", "谱面没有 BPM。"},
           .place = {.file = reading_.file},
           .fix = {"Add a line such as: bp 0 120", "请添加一行，例如：bp 0 120"}});
    }
    if (tempo_.empty() || !has_good_tempo_) return std::nullopt;
    chart_.tempo = TempoMap(std::move(tempo_));
    compute_times(chart_);
    for (Line& line : chart_.lines) {
      for (const auto& [kind, events] : kLayerLists) {
        fill_start_values(line.layers.front().*events, kind != EventKind::speed);
      }
    }
    return std::move(chart_);
  }

 private:
  std::string_view next_line(std::string_view& text) {
    ++line_number_;
    line_ = take_line(text);
    if (check_) check_->start_line(line_, text);
    return line_;
  }

  template <typename Message>
  void report(Rule rule, std::string_view word, const Message& message) {
    ++errors_;
    reading_.findings.add_lazily(rule, [&] {
      // Bytes count as columns, since all before the first fault of a line is ASCII.
      return Detail{.message = message(),
                    .place = {.file = reading_.file,
                              .text_line = line_number_,
                              .text_column = word.data() - line_.data() + 1}};
    });
  }

  bool read_offset(std::string_view& text) {
    do {
      next_line(text);
    } while (trim(line_).empty() && !text.empty());
    const auto offset = parse_decimal(line_);
    if (offset && in_float_range(*offset)) {
      chart_.offset_seconds = (*offset - kPecOffsetBiasMs) / kMillisPerSecond;
      if (check_) check_->offset();
      return true;
    }
    report(Rule::chart_syntax, line_, [&] {
      if (trim(line_).empty()) return Text{"The chart is empty.", "谱面是空的。"};
      return say("The chart starts with {}: neither the {{ of JSON nor the offset of PEC.",
                 "谱面以 {} 开头：既不是 JSON 的 {{，也不是 PEC 的延迟。", quote(line_));
    });
    return false;
  }

  void read_commands(std::string_view line) {
    bool may_have_more = true;
    while (may_have_more) may_have_more = read_command(line);
  }

  /// False at the end of the line, or at a fault in it.
  bool read_command(std::string_view& words_left) {
    const std::string_view name = take_word(words_left);
    if (name.empty()) return false;
    const Command* command = find_command(name);
    if (command == nullptr) {
      if (trim(name).empty()) return true;
      report(Rule::chart_syntax, name,
             [&] { return say("{} is not a PEC command.", "{} 不是 PEC 指令。", quote(name)); });
      return false;
    }
    if (command->argument_count > 1) {
      follows_note_ = command->name[0] == 'n';
      last_note_ = nullptr;
    }
    for (std::size_t i = 0; i < command->argument_count; ++i) {
      words_[i] = take_word(words_left);
      const auto number = parse_decimal(words_[i]);
      if (number && in_float_range(*number)) {
        numbers_[i] = *in_float_range(*number);
        continue;
      }
      report(Rule::chart_syntax, words_[i], [&] {
        const Text found = words_[i].empty() ? Text{"The line ends early", "该行提前结束"}
                                             : say("{} is not a usable number", "{} 不是有效的数字",
                                                   quote(words_[i]));
        return say("{}; the form is: {} {}", "{}；格式应为：{} {}", found, command->name,
                   command->arguments);
      });
      has_good_tempo_ = has_good_tempo_ && command->name != "bp";
      return false;
    }
    const std::size_t errors_before = errors_;
    apply(command->name, name);
    if (check_ && errors_ == errors_before)
      check_->command(command->name, name, std::span(words_).first(command->argument_count));
    return true;
  }

  void apply(std::string_view name, std::string_view word) {
    if (name == "bp") return add_tempo();
    if (name == "#" || name == "&") return modify_note(name == "#", word);
    const bool has_end = name == "n2" || name == "cm" || name == "cr" || name == "cf";
    if (!is_beat(1) || (has_end && !is_beat(2))) return;
    Line* line = judge_line();
    if (line == nullptr) return;
    // The arguments are the line, the beat, perhaps an end beat, and then the values.
    const double* values = &numbers_[has_end ? 3 : 2];
    const double beat = numbers_[1];
    const double end_beat = numbers_[has_end ? 2 : 1];
    if (name[0] == 'n') {
      reading_.count_notes(1);
      line->notes.push_back({.beat = beat,
                             .end_beat = end_beat,
                             .x = values[0] * kCanvasWidth / kPecWidth,
                             .origin = line_number_,
                             .type = static_cast<NoteType>(name[1] - '0'),
                             .above = values[1] == 1,
                             .fake = values[2] != 0});
      last_note_ = &line->notes.back();
      return;
    }
    double easing = Easing::kLinear;
    if (name == "cm") easing = values[2];
    if (name == "cr") easing = values[1];
    const Curve curve{.easing =
                          static_cast<int>(std::clamp(easing, -kLargestEasing, kLargestEasing))};
    const auto add = [&](Events& events, double value) {
      reading_.count_events(1);
      events.push_back({.start_beat = beat,
                        .end_beat = end_beat,
                        .start = value,
                        .end = value,
                        .curve = curve,
                        .origin = line_number_});
    };
    Layer& layer = line->layers.front();
    if (name == "cv") add(layer.speed, values[0] * kPecSpeedScale);
    if (name == "cd" || name == "cr") add(layer.rotate, values[0]);
    if (name == "ca" || name == "cf") add(layer.alpha, values[0]);
    if (name == "cp" || name == "cm") {
      add(layer.move_x, (values[0] / kPecWidth - 0.5) * kCanvasWidth);
      add(layer.move_y, (values[1] / kPecHeight - 0.5) * kCanvasHeight);
    }
  }

  bool is_beat(std::size_t argument) {
    if (std::abs(numbers_[argument]) <= kLargestBeat) return true;
    report(Rule::chart_structure, words_[argument],
           [&] { return say("The beat {} is too large.", "拍数 {} 过大。", numbers_[argument]); });
    return false;
  }

  Line* judge_line() {
    const double index = numbers_[0];
    if (index < 0 || index != std::floor(index)) {
      report(Rule::chart_structure, words_[0],
             [&] { return say("{} is not a line's number.", "{} 不是判定线编号。", index); });
      return nullptr;
    }
    const auto line = static_cast<std::size_t>(std::min(index, kLargestLineNumber));
    if (line >= chart_.lines.size()) {
      reading_.allow_lines(line + 1);
      chart_.lines.resize(line + 1, Line{.layers = {Layer{}}, .pec_alpha_codes = true});
    }
    return &chart_.lines[line];
  }

  void add_tempo() {
    reading_.count_events(1);
    if (numbers_[1] <= 0) {
      report(Rule::bpm_invalid, words_[1],
             [&] { return say("The BPM is {}.", "BPM 的值是 {}。", numbers_[1]); });
    }
    has_good_tempo_ = is_beat(0) && numbers_[1] > 0 && has_good_tempo_;
    tempo_.push_back({.beat = numbers_[0], .bpm = numbers_[1]});
  }

  void modify_note(bool is_speed, std::string_view word) {
    if (last_note_ != nullptr && is_speed) last_note_->speed = numbers_[0];
    if (last_note_ != nullptr && !is_speed) last_note_->size = static_cast<float>(numbers_[0]);
    if (follows_note_) return;
    report(Rule::chart_syntax, word,
           [&] { return say("{} follows no note.", "{} 之前没有音符。", quote(word)); });
  }

  ChartReading& reading_;
  std::optional<PecCheck> check_;
  Chart chart_{.format = ChartFormat::pec};
  std::vector<TempoChange> tempo_;
  bool has_good_tempo_ = true;
  std::size_t errors_ = 0;

  std::string_view line_;
  std::uint32_t line_number_ = 0;
  std::array<std::string_view, kMaxPecArguments> words_{};
  std::array<double, kMaxPecArguments> numbers_{};
  Note* last_note_ = nullptr;  ///< null if that note had an error
  bool follows_note_ = false;
};

}  // namespace

bool starts_as_pec(std::string_view text) {
  text = trim(text);
  if (!parse_decimal(take_line(text))) return false;
  // The first command may be misspelt, which read_pec() reports. So any line may have one.
  while (!text.empty()) {
    std::string_view line = trim(take_line(text));
    const Command* command = find_command(take_word(line));
    if (command != nullptr && command->argument_count > 1) return true;
  }
  return false;
}

std::optional<Chart> read_pec(std::string_view text, ChartReading& reading) {
  return PecReader(reading).read(text);
}

}  // namespace chartd
