#include "common/chart/rpe/rpe_reader.hpp"

#include <algorithm>

#include "common/base/text.hpp"
#include "common/chart/rpe/fathers.hpp"
#include "common/chart/rpe/rpe_items.hpp"
#include "common/findings/refusal.hpp"

namespace chartd {
namespace {

using Type = JsonValue::Type;

constexpr auto kMetaTexts = std::to_array<std::pair<std::string_view, std::string ChartMeta::*>>({
    {"id", &ChartMeta::id},
    {"name", &ChartMeta::name},
    {"level", &ChartMeta::level},
    {"charter", &ChartMeta::charter},
    {"composer", &ChartMeta::composer},
    {"song", &ChartMeta::song},
    {"background", &ChartMeta::background},
    {"illustration", &ChartMeta::illustrator},
});

/// For fields whose type no player checks.
std::string lenient_text(JsonValue& value) {
  if (value.type() == Type::string) return std::string(trim(value.text()));
  return std::string(value.type() == Type::number ? value.spelling() : "");
}

bool lenient_flag(JsonValue& value) {
  if (value.type() == Type::boolean) return value.boolean();
  const std::string text = lower_case(lenient_text(value));
  return text == "true" || parse_decimal(text).value_or(0) != 0;
}

class RpeReader {
 public:
  explicit RpeReader(ChartReading& reading)
      : reading_(reading), fields_(reading), items_(fields_) {}

  std::optional<Chart> read(std::string& text) {
    const Shape* shape = reading_.acceptance == nullptr ? nullptr : &reading_.acceptance->rpe;
    if (!fields_.read_root(text, shape, [this](JsonValue& root) { read_root(root); }))
      return std::nullopt;
    link_fathers(chart_, fathers_, reading_);
    if (!has_lines_ || !has_tempo_) return std::nullopt;
    check_bpm_order();
    chart_.tempo = TempoMap(std::move(tempo_));
    chart_.hitsounds = items_.take_hitsounds();
    chart_.fonts = items_.take_fonts();
    compute_times(chart_);
    return std::move(chart_);
  }

 private:
  void read_root(JsonValue& root) {
    bool has_bpm_entry = false;
    root.each_member([&](JsonValue& member) {
      if (member.key() == "BPMList") {
        tempo_.clear();
        has_tempo_ = true;
        has_bpm_entry = false;
        if (!fields_.is_list(member)) return;
        member.each_item([&](JsonValue& entry) {
          has_bpm_entry = true;
          read_bpm(entry);
        });
      } else if (member.key() == "META") {
        if (fields_.is_object(member)) read_meta(member);
      } else if (member.key() == "judgeLineList") {
        chart_.lines.clear();
        fathers_.clear();
        has_lines_ = member.type() == Type::array;
        if (has_lines_) member.each_item([this](JsonValue& line) { read_line(line); });
      } else {
        fields_.keep_unknown(member);
      }
    });
    fields_.require(has_lines_, root, "judgeLineList");
    if (has_bpm_entry) return;
    has_tempo_ = false;
    reading_.findings.add(Rule::bpm_invalid,
                          {.message = {"The chart has no BPM.", "谱面没有 BPM。"},
                           .place = {.file = reading_.file, .pointer = "/BPMList"},
                           .fix = {"Add an entry to BPMList.", "请在 BPMList 中添加一项。"}});
  }

  bool is_positive(double number, JsonValue& value) {
    if (number > 0) return true;
    fields_.report(Rule::bpm_invalid, value,
                   [&] { return say("{} is {}.", "{} 的值是 {}。", value.key(), shown(value)); });
    return false;
  }

  /// A number that must be above 0. It is 0 once an error has been reported.
  std::optional<double> positive_number(JsonValue& value) {
    FieldReader::Item item(fields_, value);
    const auto number = fields_.number(value);
    if (!number) return std::nullopt;
    const bool is_valid = item.close(std::nullopt) && is_positive(*number, value);
    return is_valid ? *number : 0;
  }

  void read_bpm(JsonValue& entry) {
    reading_.count_events(1);
    FieldReader::Item item(fields_, entry);
    std::optional<double> bpm, beat;
    if (fields_.is_object(entry)) {
      entry.each_member([&](JsonValue& member) {
        if (member.key() == "bpm") {
          bpm = positive_number(member);
        } else if (member.key() == "startTime") {
          beat = items_.beat(member);
        } else {
          fields_.keep_unknown(member);
        }
      });
    }
    if (!bpm) {
      fields_.report(Rule::bpm_invalid, entry,
                     [&] { return say("{} has no bpm.", "{} 缺少 bpm。", name_of(entry)); });
    }
    fields_.require(beat.has_value(), entry, "startTime");
    has_tempo_ = item.close(beat) && bpm > 0 && has_tempo_;
    if (has_tempo_) tempo_.push_back({.beat = *beat, .bpm = *bpm, .origin = entry.index()});
  }

  void check_bpm_order() {
    const auto report = [this](const Text& message, auto entry) {
      reading_.findings.add(Rule::bpm_order,
                            {.message = message,
                             .place = {.file = reading_.file,
                                       .pointer = fmt::format("/BPMList/{}", entry->origin),
                                       .beat = entry->beat}});
    };
    const auto stray = std::ranges::is_sorted_until(tempo_, {}, &TempoChange::beat);
    if (stray != tempo_.end()) {
      report(say("This BPM is listed after the one at beat {}.",
                 "这个 BPM 排在第 {} 拍的 BPM 之后。", format_beat((stray - 1)->beat)),
             stray);
    }
    const auto first = std::ranges::min_element(tempo_, {}, &TempoChange::beat);
    if (first->beat != 0) {
      report({"The first BPM is not at beat 0; here its beat is time 0.",
              "第一个 BPM 不在第 0 拍；这里以它所在的拍为时间 0。"},
             first);
    }
  }

  void read_meta(JsonValue& meta) {
    std::optional<double> offset;
    meta.each_member([&](JsonValue& member) {
      const auto* text =
          std::ranges::find_if(kMetaTexts, [&](auto entry) { return entry.first == member.key(); });
      if (text != kMetaTexts.end()) {
        chart_.meta.*text->second = lenient_text(member);
      } else if (member.key() == "offset") {
        offset = fields_.integer(member);
      } else if (member.key() == "RPEVersion") {
        chart_.rpe_version =
            to_int(parse_decimal(lenient_text(member)).value_or(Chart().rpe_version));
      } else {
        fields_.keep_unknown(member);
      }
    });
    chart_.offset_seconds = offset.value_or(0) / kMillisPerSecond;
  }

  void read_line(JsonValue& object) {
    reading_.allow_lines(chart_.lines.size() + 1);
    Line& line = chart_.lines.emplace_back();
    int& father = fathers_.emplace_back(kNoFather);
    if (!items_.is_item(object)) return;
    std::optional<std::string> name, texture;
    std::optional<double> cover;
    object.each_member([&](JsonValue& member) {
      const std::string_view key = member.key();
      if (key == "Name") {
        name = fields_.text(member);
      } else if (key == "Texture") {
        texture = fields_.text(member);
      } else if (key == "isCover") {
        cover = fields_.integer(member);
      } else if (key == "father") {
        father = to_int(fields_.integer(member).value_or(kNoFather));
      } else if (key == "eventLayers") {
        read_layers(member, line);
      } else if (!read_line_field(member, line)) {
        fields_.keep_unknown(member);
      }
    });
    line.name = name.value_or("");
    line.is_cover = cover.value_or(1) == 1;
    if (texture && !trim(*texture).empty() && trim(*texture) != kBuiltInTexture) {
      line.texture = std::move(*texture);
    }
  }

  bool read_line_field(JsonValue& member, Line& line) {
    const std::string_view key = member.key();
    const auto* control = std::ranges::find(kControlKinds, key, &ControlKind::key);
    if (control != kControlKinds.end()) {
      items_.read_control(member, *control, line.*control->control);
    } else if (key == "notes") {
      items_.read_notes(member, line.notes);
    } else if (key == "extended") {
      read_extended(member, line);
    } else if (key == "bpmfactor") {
      read_bpm_factor(member, line);
    } else if (key == "zOrder") {
      line.z_order = to_int(fields_.integer(member).value_or(0));
    } else if (key == "anchor") {
      read_anchor(member, line);
    } else if (key == "attachUI") {
      line.attached_ui = attached_ui(member);
    } else if (key == "rotateWithFather") {
      line.rotate_with_father = lenient_flag(member);
    } else if (key == "isGif") {
      line.is_gif = lenient_flag(member);
    } else if (key == "integrateSpeedEasings") {
      line.integrate_speed_easings = lenient_flag(member);
    } else {
      return false;
    }
    return true;
  }

  /// One that is no number is ignored. One that is not above 0 is an error.
  void read_bpm_factor(JsonValue& value, Line& line) {
    std::optional<double> factor;
    const bool is_number = fields_.read_dispensable([&] { factor = fields_.number(value); });
    line.bpm_factor = is_number && factor && is_positive(*factor, value) ? *factor : 1;
  }

  void read_anchor(JsonValue& list, Line& line) {
    auto anchor = Line().anchor;
    const bool is_usable = fields_.read_dispensable([&] {
      if (!fields_.is_list(list)) return;
      list.each_item([&](JsonValue& part) {
        if (part.index() >= anchor.size()) return;
        anchor[part.index()] = fields_.number(part).value_or(anchor[part.index()]);
      });
    });
    if (is_usable) line.anchor = anchor;
  }

  static AttachedUi attached_ui(JsonValue& value) {
    const std::string_view name = value.type() == Type::string ? value.text() : "";
    const auto* known = std::ranges::find(kAttachedUiNames, name);
    if (known == kAttachedUiNames.end()) return AttachedUi::none;
    return static_cast<AttachedUi>(known - kAttachedUiNames.begin());
  }

  void read_layers(JsonValue& list, Line& line) {
    line.layers.clear();
    if (!fields_.is_list(list)) return;
    list.each_item([&](JsonValue& object) {
      if (object.index() >= reading_.limits.max_layers) {
        throw past_limit(
            {"A line has too many event layers", "判定线的事件层过多"}, "max_layers",
            reading_.limits.max_layers,
            {.file = reading_.file, .pointer = list.pointer(), .line = chart_.lines.size() - 1});
      }
      if (!fields_.is_object(object)) return;
      Layer& layer = line.layers.emplace_back();
      layer.origin = object.index();
      object.each_member([&](JsonValue& member) {
        for (const auto& [kind, events] : kLayerLists) {
          if (member.key() != info_of(kind).key) continue;
          layer.listed[static_cast<std::size_t>(kind)] = member.type() == Type::array;
          return items_.read_events(member, layer.*events);
        }
        fields_.keep_unknown(member);
      });
    });
  }

  void read_extended(JsonValue& object, Line& line) {
    for_each_extended_list(line, [](auto& events, ListId) { events.clear(); });
    line.listed = {};
    if (!fields_.is_object(object)) return;
    object.each_member([&](JsonValue& member) {
      bool is_known = false;
      for_each_extended_list(line, [&](auto& events, ListId id) {
        if (member.key() != info_of(id.kind).key) return;
        items_.read_events(member, events);
        is_known = true;
        const bool is_listed = member.type() == Type::array;
        if (id.kind == EventKind::text) line.listed.text = is_listed;
        if (id.kind == EventKind::paint) line.listed.paint = is_listed;
        if (id.kind == EventKind::gif) line.listed.gif = is_listed;
      });
      if (!is_known) fields_.keep_unknown(member);
    });
  }

  ChartReading& reading_;
  FieldReader fields_;
  RpeItemReader items_;
  Chart chart_;
  std::vector<TempoChange> tempo_;
  std::vector<int> fathers_;
  bool has_lines_ = false;
  bool has_tempo_ = false;
};

}  // namespace

std::optional<Chart> read_rpe(std::string& text, ChartReading& reading) {
  return RpeReader(reading).read(text);
}

}  // namespace chartd
