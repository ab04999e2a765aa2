#include "client/cli/check_arguments.hpp"

#include <algorithm>

#include "common/base/text.hpp"
#include "common/system/files.hpp"
#include "common/system/machine.hpp"

namespace chartd::cli {
namespace {

void assign(const Setting& setting, std::string_view source, std::string_view value) {
  if (const auto assigned = setting.assign(value); !assigned) {
    throw std::runtime_error(fmt::format("{} {}", source, assigned.error()));
  }
}

void apply_override(std::span<const Setting> settings, std::string_view entry) {
  const std::size_t equals = entry.find('=');
  std::string key(entry.substr(0, equals));
  std::ranges::replace(key, '-', '_');
  const auto setting = std::ranges::find(settings, key, &Setting::key);
  if (equals == std::string_view::npos || setting == settings.end()) {
    std::string keys;
    for (const Setting& known : settings) keys += (keys.empty() ? "" : ", ") + known.key;
    throw std::runtime_error(
        fmt::format("--set {} is not KEY=VALUE with one of these keys: {}", quote(entry), keys));
  }
  assign(*setting, key, entry.substr(equals + 1));
}

}  // namespace

void CheckArguments::add_to(Command& command) {
  command.arguments.insert(
      command.arguments.end(),
      {{"--speed-model MODEL",
        "How eased speed events are read; auto follows the chart's version.",
        &speed_model,
        false,
        {"auto", "derivative", "eased", "per-beat", "linear"}},
       {"--config FILE", "A settings file of chartd, for its limits, thresholds and severities.",
        &config},
       {"--set KEY=VALUE", "One such setting, such as read_seconds=0.2. May be repeated.",
        &overrides}});
}

TimedRequest CheckSetup::start(const std::filesystem::path& path) const {
  InspectRequest own = request;
  own.path = path;
  return {std::move(own), timeout_seconds};
}

CheckSetup CheckArguments::setup() const {
  constexpr double kDaySeconds = 86'400;
  CheckSetup setup{{.speed_model = parse_speed_model(speed_model).value()}};
  std::vector<Setting> settings = settings_of(setup.request.settings);
  settings.push_back(
      {"validation_timeout_seconds", &setup.timeout_seconds, "", 0.001, kDaySeconds});
  const std::string file = config.empty() ? environment("CHARTD_CONFIG").value_or("") : config;
  if (!file.empty()) {
    // The file's other keys are the server's.
    const auto applied = apply_settings_file(settings, read_file(file), true);
    if (!applied) throw std::runtime_error(fmt::format("{}: {}", file, applied.error()));
  }
  for (const Setting& setting : settings) {
    const std::string variable = setting.environment_variable();
    if (const auto value = environment(variable)) assign(setting, variable, *value);
  }
  for (const std::string& entry : overrides) apply_override(settings, entry);
  if (const auto problem = settings_problem(setup.request.settings)) {
    throw std::runtime_error(*problem);
  }
  return setup;
}

}  // namespace chartd::cli
