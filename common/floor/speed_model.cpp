#include "common/floor/speed_model.hpp"

namespace chartd {

std::string_view to_string(SpeedModel model) {
  switch (model) {
    case SpeedModel::derivative: return "derivative";
    case SpeedModel::eased: return "eased";
    case SpeedModel::per_beat: return "per-beat";
    case SpeedModel::linear: break;
  }
  return "linear";
}

std::string_view to_string(SpeedModelChoice choice) { return choice ? to_string(*choice) : "auto"; }

std::optional<SpeedModelChoice> parse_speed_model(std::string_view name) {
  if (name == "auto") return std::make_optional<SpeedModelChoice>();
  for (const SpeedModel model : kSpeedModels) {
    if (name == to_string(model)) return std::make_optional<SpeedModelChoice>(model);
  }
  return std::nullopt;
}

SpeedModel resolve_model(SpeedModelChoice choice, const Chart& chart) {
  if (choice) return *choice;
  if (chart.format != ChartFormat::rpe) return SpeedModel::linear;
  constexpr int kFirstEasedVersion = 170;
  return chart.rpe_version >= kFirstEasedVersion ? SpeedModel::eased : SpeedModel::derivative;
}

SpeedModel resolve_model(SpeedModelChoice choice, const Chart& chart, const Line& line) {
  if (!choice && line.integrate_speed_easings) return SpeedModel::eased;
  return resolve_model(choice, chart);
}

}  // namespace chartd
