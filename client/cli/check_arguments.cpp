#include "client/cli/check_arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iostream>

#include "common/base/setting_reader.hpp"
#include "common/base/text.hpp"
#include "common/base/user_error.hpp"
#include "common/os/machine.hpp"

namespace chartd::cli {
namespace {

/// Reads the KEY=VALUE of one --set.
void read_override(SettingReader& reader, const std::string& entry) {
  const std::size_t equals = entry.find('=');
  std::string key = entry.substr(0, equals);
  std::ranges::replace(key, '-', '_');
  const auto setting = std::ranges::find(reader.settings(), key, &Setting::key);
  if (equals == std::string::npos || setting == reader.settings().end()) {
    std::vector<std::string> keys;
    for (const Setting& known : reader.settings()) keys.push_back(known.key);
    throw UserError(say("--set {} is not KEY=VALUE with one of these keys: {}",
                        "--set {} 应写作 KEY=VALUE，其中 KEY 是以下之一：{}", quote(entry),
                        fmt::to_string(fmt::join(keys, ", "))));
  }
  reader.read_flag(*setting, key, std::array{entry.substr(equals + 1)});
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
  CheckSetup setup{.request = {.speed_model = parse_speed_model(speed_model).value()}};
  std::vector<Setting> settings = settings_of(setup.request.settings);
  settings.push_back(validation_timeout_setting(setup.timeout_seconds));
  SettingReader reader(std::move(settings));
  const std::string file = config.empty() ? os::environment("CHARTD_CONFIG").value_or("") : config;
  // The file's other keys are the server's.
  if (!file.empty()) reader.read_file(file, SettingReader::UnknownKeys::skip);
  for (const Setting& setting : reader.settings()) reader.read_variable(setting);
  for (const std::string& entry : overrides) read_override(reader, entry);
  if (const auto problem = settings_problem(setup.request.settings)) reader.refuse(*problem);
  if (const auto& problem = reader.problem()) throw UserError(*problem);
  return setup;
}

}  // namespace chartd::cli
