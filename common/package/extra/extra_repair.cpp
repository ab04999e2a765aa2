#include "common/package/extra/extra_repair.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "common/base/text.hpp"
#include "common/chart/easing.hpp"
#include "common/package/extra/shader.hpp"

namespace chartd {
namespace {

constexpr std::size_t kBeatParts = 3;
constexpr std::size_t kColorChannels = 4;

/// A number, also in quotes.
std::optional<double> meant_number(const Json& value) {
  if (value.is_number()) return value.get<double>();
  return value.is_string() ? parse_decimal(value.get_ref<const std::string&>()) : std::nullopt;
}

/// Empty unless the value is a list of nothing but numbers.
std::vector<double> meant_numbers(const Json& list) {
  if (!list.is_array()) return {};
  std::vector<double> numbers;
  for (const Json& item : list) {
    const std::optional<double> number = meant_number(item);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

bool is_integer_within(double number, double lowest, double highest) {
  return number == std::floor(number) && number >= lowest && number <= highest;
}

bool has_only_integers(const Json& list) {
  return std::all_of(list.begin(), list.end(),
                     [](const Json& item) { return item.is_number_integer(); });
}

Json beat_json(double beat) {
  const BeatFraction fraction = beat_fraction(beat);
  return Json::array({fraction.whole, fraction.numerator, fraction.denominator});
}

class ExtraRepairer {
 public:
  explicit ExtraRepairer(const Package& package) : package_(package) {}

  ExtraRepairs repair(Json& root, const TempoMap& chart_tempo) {
    if (!root.is_object()) return {};
    repair_tempo(root, chart_tempo);
    repair_entries(root, "effects", &ExtraRepairer::repair_effect);
    repair_entries(root, "videos", &ExtraRepairer::repair_video);
    return std::move(repairs_);
  }

 private:
  using Repair = void (ExtraRepairer::*)(Json&);

  void replace(Json& value, Json repaired) {
    value = std::move(repaired);
    ++repairs_.values;
  }

  /// Null counts as absent, and is removed. The result is null if there is no such member.
  Json* member(Json& object, const char* key) {
    const auto found = object.find(key);
    if (found == object.end()) return nullptr;
    if (!found->is_null()) return &*found;
    object.erase(found);
    ++repairs_.values;
    return nullptr;
  }

  void repair_member(Json& object, const char* key, Repair repair_value) {
    if (Json* value = member(object, key)) (this->*repair_value)(*value);
  }

  void repair_entries(Json& root, const char* key, Repair repair_entry) {
    Json* list = member(root, key);
    if (list == nullptr || !list->is_array()) return;
    for (std::size_t index = 0; index < list->size(); ++index) {
      entry_pointer_ = fmt::format("/{}/{}", key, index);
      if ((*list)[index].is_object()) (this->*repair_entry)((*list)[index]);
    }
  }

  void repair_number(Json& value) {
    const std::optional<double> number = meant_number(value);
    if (number && !value.is_number()) replace(value, *number);
  }

  void repair_integer(Json& value) {
    const std::optional<double> number = meant_number(value);
    if (value.is_number_integer() || !number) return;
    if (is_integer_within(*number, INT32_MIN, INT32_MAX)) replace(value, std::llround(*number));
  }

  void repair_switch(Json& value) {
    const std::string word = value.is_string() ? lower_case(value.get<std::string>()) : "";
    if (word == "true" || meant_number(value) == 1) return replace(value, true);
    if (word == "false" || meant_number(value) == 0) replace(value, false);
  }

  /// A lone number stays, since it may be seconds or beats.
  void repair_beat(Json& value) {
    const std::vector<double> parts = meant_numbers(value);
    if (parts.size() != kBeatParts) return;
    if (has_only_integers(value) && is_integer_within(parts[1], 0, UINT32_MAX) &&
        is_integer_within(parts[2], 1, UINT32_MAX)) {
      return;
    }
    const double beat = parts[2] == 0 ? parts[0] : parts[0] + parts[1] / parts[2];
    if (std::abs(beat) < INT32_MAX) replace(value, beat_json(beat));
  }

  /// A number, a pair or a colour.
  void repair_constant(Json& value) {
    if (!value.is_array()) return repair_number(value);
    if (value.size() == 2) {
      for (Json& number : value) repair_number(number);
      return;
    }
    const std::vector<double> channels = meant_numbers(value);
    if (channels.size() != kColorChannels && channels.size() != kColorChannels - 1) return;
    const auto is_byte = [](double number) { return is_integer_within(number, 0, UINT8_MAX); };
    // [1.0, 0.0, 0.0, 1.0] may be on a scale of 1 or of 255.
    const bool is_unclear = !has_only_integers(value) && std::ranges::max(channels) == 1;
    if (is_unclear || !std::ranges::all_of(channels, is_byte)) return;
    for (Json& channel : value) repair_integer(channel);
    if (value.size() < kColorChannels) replace(value.emplace_back(), UINT8_MAX);
  }

  void repair_event(Json& event) {
    for (const char* key : {"startTime", "endTime"})
      repair_member(event, key, &ExtraRepairer::repair_beat);
    for (const char* key : {"start", "end"})
      repair_member(event, key, &ExtraRepairer::repair_constant);
    for (const char* key : {"easingLeft", "easingRight"})
      repair_member(event, key, &ExtraRepairer::repair_number);
    repair_member(event, "easingType", &ExtraRepairer::repair_integer);
    if (!event.contains("easingType")) replace(event["easingType"], Easing::kLinear);
  }

  /// A constant, or events. An empty list sets nothing, and so is removed.
  void repair_animated(Json& object, const std::string& key) {
    Json& value = object[key];
    if (value.is_array() && value.empty()) {
      object.erase(key);
      ++repairs_.values;
    } else if (value.is_array() && value.front().is_object()) {
      for (Json& event : value) {
        if (event.is_object()) repair_event(event);
      }
    } else {
      repair_constant(value);
    }
  }

  void repair_tempo(Json& root, const TempoMap& chart_tempo) {
    Json* bpm = member(root, "bpm");
    if (bpm == nullptr || (bpm->is_array() && bpm->empty())) {
      Json& list = root["bpm"] = Json::array();
      for (const TempoChange& change : chart_tempo.changes())
        list.push_back({{"time", beat_json(change.beat)}, {"bpm", change.bpm}});
      repairs_.took_chart_tempo = true;
    } else if (bpm->is_array()) {
      for (Json& change : *bpm) repair_tempo_change(change);
    } else {
      repair_number(*bpm);
    }
  }

  void repair_tempo_change(Json& change) {
    if (!change.is_object()) return;
    // An entry that was copied from the chart's BPMList has that list's key.
    if (!change.contains("time") && change.contains("startTime")) {
      replace(change["time"], change["startTime"]);
      change.erase("startTime");
    }
    repair_member(change, "time", &ExtraRepairer::repair_beat);
    repair_member(change, "bpm", &ExtraRepairer::repair_number);
  }

  /// Notes a reference, and gives the name that its file has, if there is one.
  std::string refer(const std::string& name, bool is_shader) {
    repairs_.references.push_back({.name = name,
                                   .is_shader = is_shader,
                                   .pointer = entry_pointer_ + (is_shader ? "/shader" : "/path")});
    const Package::File* file = package_.find(name);
    if (file == nullptr) return name;
    if (file->name_matching(name) != name) ++repairs_.names;
    return file->name_matching(name);
  }

  void repair_shader(Json& value) {
    if (!value.is_string()) return;
    const std::string name = value.get<std::string>();
    const std::string mark(kShaderFileMark);
    if (std::ranges::count(kPresetNames, name) > 0) return;
    if (name.starts_with(mark)) {
      value = mark + refer(name.substr(mark.size()), /*is_shader=*/true);
    } else if (package_.find(name) != nullptr) {
      replace(value, mark + refer(name, /*is_shader=*/true));
    } else if (const auto preset = find_preset(name)) {
      replace(value, kPresetNames[static_cast<std::size_t>(*preset)]);
    }
  }

  void repair_variables(Json& variables) {
    if (variables.is_array() && variables.empty()) return replace(variables, Json::object());
    if (!variables.is_object()) return;
    std::vector<std::string> names;
    for (const auto& variable : variables.items()) names.push_back(variable.key());
    for (const std::string& name : names) repair_animated(variables, name);
  }

  void repair_effect(Json& effect) {
    for (const char* key : {"start", "end"})
      repair_member(effect, key, &ExtraRepairer::repair_beat);
    repair_member(effect, "shader", &ExtraRepairer::repair_shader);
    repair_member(effect, "global", &ExtraRepairer::repair_switch);
    repair_member(effect, "vars", &ExtraRepairer::repair_variables);
  }

  void repair_path(Json& value) {
    if (value.is_string()) value = refer(value.get<std::string>(), /*is_shader=*/false);
  }

  void repair_scale(Json& value) {
    if (!value.is_string()) return;
    std::string plain = lower_case(trim(value.get_ref<const std::string&>()));
    std::erase(plain, '_');
    const auto* name = std::ranges::find(kVideoScaleNames, plain, lower_case);
    if (name != kVideoScaleNames.end() && value.get<std::string>() != *name) replace(value, *name);
  }

  void repair_video(Json& video) {
    repair_member(video, "path", &ExtraRepairer::repair_path);
    repair_member(video, "time", &ExtraRepairer::repair_beat);
    repair_member(video, "scale", &ExtraRepairer::repair_scale);
    for (const char* key : {"alpha", "dim"}) {
      if (video.contains(key)) repair_animated(video, key);
    }
    const auto attach = video.find("attach");
    if (attach == video.end()) return;
    if (attach->is_number_unsigned()) replace(*attach, {{"line", *attach}});
    if (attach->is_object()) repair_member(*attach, "line", &ExtraRepairer::repair_integer);
  }

  const Package& package_;
  ExtraRepairs repairs_;
  std::string entry_pointer_;  ///< of the effect or video at hand
};

}  // namespace

ExtraRepairs repair_extra(Json& root, const Package& package, const TempoMap& chart_tempo) {
  return ExtraRepairer(package).repair(root, chart_tempo);
}

}  // namespace chartd
