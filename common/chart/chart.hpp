#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/chart/curve.hpp"
#include "common/chart/tempo_map.hpp"

// The one chart model. Every format is read into RPE's units: px of the canvas with the origin in
// the middle and y up, clockwise degrees, alpha from 0 to 255, and speeds of 120 px a second.
// Times are chart seconds (music time − offset), with the line's bpmfactor already applied.
// Readers give only finite numbers.

namespace chartd {

inline constexpr double kCanvasWidth = 1350;
inline constexpr double kCanvasHeight = 900;

inline constexpr std::string_view kBuiltInTexture = "line.png";
inline constexpr std::string_view kBuiltInFont = "cmdysj";

constexpr bool is_built_in_hitsound(std::string_view name) {
  return name == "tap.mp3" || name == "drag.mp3" || name == "flick.mp3";
}

enum class ChartFormat { rpe, pec, official };

constexpr std::string_view to_string(ChartFormat format) {
  return format == ChartFormat::rpe ? "rpe" : format == ChartFormat::pec ? "pec" : "official";
}

/// Red, green and blue, from 0 to 255.
using Color = std::array<float, 3>;

template <typename Value>
struct BasicEvent {
  double start_time = 0;
  double end_time = 0;  ///< may lie before start_time
  double start_beat = 0;
  double end_beat = 0;
  Value start{};
  Value end{};
  Curve curve;
  std::uint32_t origin = 0;  ///< its index in the file's list; in PEC, its text line
  std::int32_t font = -1;    ///< for text: an index into Chart::fonts, or −1 if it names none
};

using Event = BasicEvent<double>;
using ColorEvent = BasicEvent<Color>;
using TextEvent = BasicEvent<std::string>;

/// Sorted by start, stably. An event rules until the next starts, and holds `end` once it is over.
using Events = std::vector<Event>;

/// The layers of a line add up.
struct Layer {
  Events move_x;
  Events move_y;
  Events rotate;
  Events alpha;
  Events speed;
  std::uint32_t origin = 0;      ///< its index in `eventLayers`, where null entries count too
  std::array<bool, 5> listed{};  ///< which of the five lists an RPE file has, even if empty
};

enum class NoteType : std::uint8_t { tap = 1, hold = 2, flick = 3, drag = 4 };

constexpr std::string_view to_string(NoteType type) {
  constexpr std::array<std::string_view, 4> kNames{"tap", "hold", "flick", "drag"};
  return kNames[static_cast<std::size_t>(type) - 1];
}

struct Note {
  double time = 0;
  double end_time = 0;  ///< equals `time` unless it is a hold
  double beat = 0;
  double end_beat = 0;
  double x = 0;
  double y_offset = 0;
  double speed = 1;
  double visible_seconds = 999999;
  float size = 1;
  float alpha = 255;
  float judge_area = 1;
  std::optional<std::array<std::uint8_t, 3>> tint;
  std::optional<std::array<std::uint8_t, 3>> hit_effect_tint;
  std::int32_t hitsound = -1;  ///< an index into Chart::hitsounds, or −1 for the type's own
  std::uint32_t origin = 0;    ///< as for events
  NoteType type = NoteType::tap;
  bool above = true;
  bool fake = false;
};

/// A keyframe over a note's distance from its line. Its easing rules the stretch that ends at it.
struct ControlNode {
  double distance = 0;
  double value = 1;
  int easing = Easing::kLinear;
  std::uint32_t origin = 0;
};

/// Sorted by distance, stably.
using Control = std::vector<ControlNode>;

/// The part of the interface that a line moves.
enum class AttachedUi : std::uint8_t { none, pause, score, combo_number, combo, bar, name, level };

/// Which of these `extended` lists an RPE file has, even if empty.
struct ListedEvents {
  bool text = false;
  bool paint = false;
  bool gif = false;
};

struct Line {
  std::string name;
  std::string texture;  ///< empty for the built-in line
  std::vector<Layer> layers;
  std::vector<Note> notes;  ///< in the file's order

  std::vector<ColorEvent> color;
  std::vector<TextEvent> text;
  Events scale_x;
  Events scale_y;
  Events incline;
  Events gif;
  Events paint;

  Control alpha_control;
  Control pos_control;
  Control size_control;
  Control skew_control;
  Control y_control;

  std::array<double, 2> anchor{0.5, 0.5};
  double bpm_factor = 1;
  std::optional<std::uint32_t> father;  ///< always an existing line, and never part of a cycle
  int z_order = 0;
  AttachedUi attached_ui = AttachedUi::none;
  bool rotate_with_father = false;
  bool is_cover = true;
  bool is_gif = false;
  bool integrate_speed_easings = false;
  /// PEC only: an alpha of −(100 + 10n) shows each note n beats ahead, and does not hide it.
  /// From −2 to −99, the notes simply show.
  bool pec_alpha_codes = false;
  ListedEvents listed;
};

/// What a chart says about itself. A field that it lacks is empty.
struct ChartMeta {
  std::string id;
  std::string name;
  std::string level;
  std::string charter;
  std::string composer;
  std::string song;
  std::string background;
  std::string illustrator;
};

struct Chart {
  ChartFormat format = ChartFormat::rpe;
  int rpe_version = 160;      ///< meaningful for RPE only
  double offset_seconds = 0;  ///< the chart's own; a package's info.yml may add to it
  ChartMeta meta;
  /// Official charts have a BPM on each line, which is read as a bpm_factor on this map.
  TempoMap tempo;
  std::vector<Line> lines;
  std::vector<std::string> hitsounds;  ///< the file names that notes refer to
  std::vector<std::string> fonts;      ///< the names that text events refer to
};

}  // namespace chartd
