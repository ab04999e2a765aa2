#include "common/derive/player/player_table.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <tuple>
#include <vector>

#include "common/base/free_text.hpp"
#include "common/chart/alpha.hpp"
#include "common/chart/timing.hpp"
#include "common/derive/player/curve_writer.hpp"
#include "common/derive/player/extra_column.hpp"
#include "common/floor/floor_table.hpp"

namespace chartd {
namespace {

constexpr double kPxTolerance = 0.02;
constexpr double kNoteXTolerance = kPxTolerance / 4;
/// Moves a note that is 2,000 px along its line by 0.035 px.
constexpr double kDegreeTolerance = 0.001;
constexpr double kChannelTolerance = 0.2;  ///< for alpha and colour, from 0 to 255
constexpr double kFactorTolerance = 2e-5;
/// For beats, seconds, and shares of a speed or a text.
constexpr double kFineTolerance = 1e-6;
/// Stands for the player's own colour, and for no text.
constexpr double kUnset = -1;

std::uint64_t bits(std::initializer_list<bool> lowest_first) {
  std::uint64_t all = 0;
  int place = 0;
  for (const bool bit : lowest_first) all |= static_cast<std::uint64_t>(bit) << place++;
  return all;
}

/// 0 for none, else 1 + 0xRRGGBB.
std::uint64_t packed(const std::optional<std::array<std::uint8_t, 3>>& tint) {
  return tint ? 1 + ((*tint)[0] << 16 | (*tint)[1] << 8 | (*tint)[2]) : 0;
}

/// The fields that are written only when they differ from those of the note before.
auto style_of(const Note& note) {
  return std::tie(note.y_offset, note.speed, note.visible_seconds, note.size, note.alpha,
                  note.judge_area, note.tint, note.hit_effect_tint, note.hitsound);
}

/// The same times and curves, with the ends that `ends(event, index)` gives.
template <typename Value, typename Ends>
Events with_ends(const std::vector<BasicEvent<Value>>& events, const Ends& ends) {
  Events result;
  for (const auto& event : events) {
    const auto [start, end] = ends(event, static_cast<double>(result.size()));
    result.push_back({.start_time = event.start_time,
                      .end_time = event.end_time,
                      .start = start,
                      .end = end,
                      .curve = event.curve});
  }
  return result;
}

/// The beat at each of a line's seconds. PEC's alpha codes need it, since they count in beats.
PiecewiseCubic beats_over_time(const TempoMap& tempo, double bpm_factor) {
  PiecewiseCubic ruler;
  for (const TempoChange& change : tempo.changes()) {
    ruler.append(tempo.seconds_at(change.beat) * bpm_factor,
                 {change.beat, change.bpm / kSecondsPerMinute / bpm_factor, 0, 0});
  }
  return ruler;
}

bool uses_alpha_codes(const Line& line) {
  const auto is_code = [](const Event& event) {
    return std::min(event.start, event.end) <= kFirstAlphaCode;
  };
  return line.pec_alpha_codes && std::ranges::any_of(line.layers, [&](const Layer& layer) {
           return std::ranges::any_of(layer.alpha, is_code);
         });
}

class TableWriter {
 public:
  TableWriter(const Chart& chart, const Staging& staging) : chart_(chart), staging_(staging) {
    layout_.number(staging.offset_seconds);
    layout_.number(staging.aspect_ratio);
    layout_.integer(bits({staging.force_aspect_ratio}));
    layout_.number(staging.line_length_factor, kFactorTolerance);
    layout_.number(staging.background_dim);
    const bool paints = std::ranges::any_of(chart.lines, [](auto& l) { return !l.paint.empty(); });
    layout_.integer(bits({paints}));
    layout_.integer(chart.hitsounds.size());
    for (const std::string& name : chart.hitsounds) layout_.text(staging.file_name(name));
    layout_.integer(chart.fonts.size());
    for (const std::string& name : chart.fonts)
      layout_.text(name == kBuiltInFont || name.empty() ? "" : staging.file_name(name));
    layout_.integer(chart.lines.size());
  }

  /// `floor` is needed only for a line with notes.
  void line(const Line& line, const PiecewiseCubic& floor) {
    const bool has_alpha_codes = uses_alpha_codes(line);
    const bool is_gif = line.is_gif || line.listed.gif;
    layout_.integer(bits({line.rotate_with_father, line.is_cover, is_gif, has_alpha_codes}));
    layout_.integer(line.father ? *line.father + 1ULL : 0);
    layout_.integer(static_cast<std::uint64_t>(line.attached_ui));
    layout_.number(line.z_order);
    layout_.text(line.texture.empty() ? "" : staging_.file_name(line.texture));
    for (const double share : line.anchor) layout_.number(share, kFactorTolerance);
    layers(line, &Layer::move_x, kPxTolerance);
    layers(line, &Layer::move_y, kPxTolerance);
    layers(line, &Layer::rotate, kDegreeTolerance);
    layers(line, &Layer::alpha, kChannelTolerance);
    appearance(line);
    if (has_alpha_codes)
      curves_.cubics(beats_over_time(chart_.tempo, line.bpm_factor), kFineTolerance);
    layout_.integer(line.notes.size());
    if (!line.notes.empty()) notes(line, floor);
  }

  std::optional<std::string> finish(std::size_t max_pieces, const std::stop_token& stop) {
    std::vector columns{layout_, note_kinds_, note_times_, note_places_, note_styles_};
    if (!curves_.finish(columns, max_pieces, stop)) return std::nullopt;
    auto extra = build_extra_column(staging_.extra, staging_.file_name, max_pieces, stop);
    if (!extra) return std::nullopt;
    columns.push_back(std::move(*extra));
    Column table;
    table.text("chartd player table");
    table.integer(kPlayerTableVersion);
    for (const Column& column : columns) table.text(column.bytes());
    return table.bytes();
  }

 private:
  void from_first_start(const Events& events, double tolerance) {
    curves_.track(events, events.empty() ? 0 : events.front().start, tolerance);
  }

  void layers(const Line& line, Events Layer::* list, double tolerance) {
    const auto is_used = [list](const Layer& layer) { return !(layer.*list).empty(); };
    layout_.integer(std::ranges::count_if(line.layers, is_used));
    for (const Layer& layer : line.layers) {
      if (is_used(layer)) from_first_start(layer.*list, tolerance);
    }
  }

  void appearance(const Line& line) {
    curves_.track(line.scale_x, 1, kFactorTolerance);
    curves_.track(line.scale_y, 1, kFactorTolerance);
    for (std::size_t channel = 0; channel < Color().size(); ++channel) {
      const auto ends = [channel](const ColorEvent& event, double /*index*/) {
        return std::pair<double, double>(std::max(event.start[channel], 0.0F),
                                         std::max(event.end[channel], 0.0F));
      };
      curves_.track(with_ends(line.color, ends), kUnset, kChannelTolerance);
    }
    // One track tells where an event puts the GIF, and another from when it runs on by itself.
    const auto own_end = [](const Event& event, double /*index*/) {
      const double end = std::max(event.start_time, event.end_time);
      return std::pair(end, end);
    };
    curves_.track(line.gif, /*before=*/0, kFactorTolerance);
    curves_.track(with_ends(line.gif, own_end), /*before=*/0, kFineTolerance);

    layout_.integer(line.text.size());
    for (const TextEvent& event : line.text) {
      layout_.text(cut_text(event.start, kLongestShownText));
      layout_.text(cut_text(event.end, kLongestShownText));
      layout_.integer(event.font + 1LL);
    }
    // One track tells which text event rules, and another how far it has come.
    const auto own_index = [](const TextEvent&, double index) { return std::pair(index, index); };
    const auto zero_to_one = [](const TextEvent&, double) { return std::pair(0.0, 1.0); };
    curves_.track(with_ends(line.text, own_index), /*before=*/kUnset, /*tolerance=*/0);
    curves_.track(with_ends(line.text, zero_to_one), /*before=*/0, kFineTolerance);
  }

  /// A control is a track over distance, where others are over time.
  void control(const Control& nodes) {
    Events events;
    for (std::size_t i = 1; i < nodes.size(); ++i) {
      events.push_back({.start_time = nodes[i - 1].distance,
                        .end_time = nodes[i].distance,
                        .start = nodes[i - 1].value,
                        .end = nodes[i].value,
                        .curve = {.easing = nodes[i].easing}});
    }
    curves_.track(events, nodes.empty() ? 1 : nodes.front().value, kFactorTolerance);
  }

  void notes(const Line& line, const PiecewiseCubic& floor) {
    double fastest = 1;
    for (const Note& note : line.notes) fastest = std::max(fastest, std::abs(note.speed));
    curves_.cubics(floor, kPxTolerance / kFloorUnitPx / fastest);
    from_first_start(line.incline, kDegreeTolerance);
    for (const Control* nodes :
         {&line.alpha_control, &line.pos_control, &line.size_control, &line.y_control}) {
      control(*nodes);
    }

    constexpr int kNoteTypeBits = 2;
    const Note* last = nullptr;
    double clock = 0;
    for (const Note& note : line.notes) {
      const bool restyles = last == nullptr || style_of(note) != style_of(*last);
      note_kinds_.integer(bits({note.above, note.fake, restyles}) << kNoteTypeBits |
                          (static_cast<std::uint64_t>(note.type) - 1));
      clock = curves_.time(note_times_, clock, note.time);
      if (note.type == NoteType::hold) curves_.time(note_times_, clock, note.end_time);
      note_places_.number(note.x, kNoteXTolerance);
      if (restyles) style(note);
      last = &note;
    }
  }

  void style(const Note& note) {
    note_styles_.number(note.y_offset, kPxTolerance / std::max(1.0, std::abs(note.speed)));
    note_styles_.number(note.speed, std::abs(note.speed) * kFineTolerance);
    note_styles_.number(note.visible_seconds, kFineTolerance);
    note_styles_.number(note.size, kFactorTolerance);
    note_styles_.number(note.alpha, kChannelTolerance);
    note_styles_.number(note.judge_area, kFactorTolerance);
    note_styles_.integer(packed(note.tint));
    note_styles_.integer(packed(note.hit_effect_tint));
    note_styles_.integer(note.hitsound + 1LL);
  }

  const Chart& chart_;
  const Staging& staging_;
  CurveWriter curves_;
  Column layout_;
  Column note_kinds_;
  Column note_times_;
  Column note_places_;
  Column note_styles_;
};

}  // namespace

std::optional<std::string> build_player_table(const Chart& chart, const Staging& staging,
                                              SpeedModelChoice choice, std::size_t max_pieces,
                                              const std::stop_token& stop) {
  TableWriter writer(chart, staging);
  for (const Line& line : chart.lines) {
    std::optional<PiecewiseCubic> floor = PiecewiseCubic{};
    if (!line.notes.empty()) {
      floor = tabulate(LineFloor(line, resolve_model(choice, chart, line)), max_pieces, stop);
    }
    if (!floor || stop.stop_requested()) return std::nullopt;
    max_pieces -= floor->size();
    writer.line(line, *floor);
  }
  return writer.finish(max_pieces, stop);
}

}  // namespace chartd
