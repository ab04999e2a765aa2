#include "common/check/chart_details.hpp"

#include <cmath>

#include "common/base/free_text.hpp"

namespace chartd {
namespace {

std::string cut_name(std::string_view name) { return cut_text(name, kLongestChartName); }

ChartFormat read_format(const Fields& fields) {
  const std::string name = fields.text("format");
  for (const ChartFormat format : {ChartFormat::rpe, ChartFormat::pec, ChartFormat::official}) {
    if (name == to_string(format)) return format;
  }
  throw BadField("format", {"rpe, pec or official", " rpe、pec 或 official"});
}

SpeedModel read_speed_model(const Fields& fields) {
  const std::string name = fields.text("speed_model");
  for (const SpeedModel model : kSpeedModels) {
    if (name == to_string(model)) return model;
  }
  throw BadField("speed_model", {"the name of a speed model", "速度模型的名称"});
}

}  // namespace

double round_to_microsecond(double seconds) {
  constexpr double kMicrosPerSecond = 1e6;
  const double rounded = std::round(seconds * kMicrosPerSecond) / kMicrosPerSecond;
  return rounded == 0 ? 0 : rounded;  // never "-0.0"
}

std::optional<ChartDetails> chart_details_of(const Inspection& inspection) {
  if (!inspection.chart) return std::nullopt;
  const Chart& chart = *inspection.chart;
  ChartDetails details{.name = cut_name(inspection.info.name),
                       .level = cut_name(inspection.info.level),
                       .charter = cut_name(inspection.info.charter),
                       .composer = cut_name(inspection.info.composer),
                       .illustrator = cut_name(inspection.info.illustrator),
                       .format = chart.format,
                       .speed_model = inspection.speed_model,
                       .offset_seconds = round_to_microsecond(inspection.offset_seconds),
                       .lines = chart.lines.size()};
  if (chart.format == ChartFormat::rpe) details.rpe_version = chart.rpe_version;
  if (inspection.music_seconds) {
    details.music_seconds = round_to_microsecond(*inspection.music_seconds);
  }
  for (const Line& line : chart.lines) {
    for (const Note& note : line.notes) {
      if (note.fake) {
        ++details.fake_notes;
      } else {
        ++details.notes;
      }
    }
  }
  return details;
}

OrderedJson to_ordered_json(const ChartDetails& details) {
  return {{"name", details.name},
          {"level", details.level},
          {"charter", details.charter},
          {"composer", details.composer},
          {"illustrator", details.illustrator},
          {"format", to_string(details.format)},
          {"rpe_version", or_null(details.rpe_version)},
          {"speed_model", to_string(details.speed_model)},
          {"offset_seconds", details.offset_seconds},
          {"lines", details.lines},
          {"notes", details.notes},
          {"fake_notes", details.fake_notes},
          {"music_seconds", or_null(details.music_seconds)}};
}

Json to_json(const ChartDetails& details) { return to_ordered_json(details); }

ChartDetails read_chart_details(const Fields& fields) {
  ChartDetails details{.name = cut_name(fields.text("name")),
                       .level = cut_name(fields.text("level")),
                       .charter = cut_name(fields.text("charter")),
                       .composer = cut_name(fields.text("composer")),
                       .illustrator = cut_name(fields.text("illustrator")),
                       .format = read_format(fields),
                       .speed_model = read_speed_model(fields),
                       .offset_seconds = fields.number("offset_seconds"),
                       .lines = fields.count("lines"),
                       .notes = fields.count("notes"),
                       .fake_notes = fields.count("fake_notes"),
                       .music_seconds = fields.optional("music_seconds", &Fields::number)};
  if (fields.has("rpe_version")) {
    details.rpe_version = static_cast<int>(fields.integer("rpe_version"));
  }
  return details;
}

}  // namespace chartd
