#include "client/cli/check_arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "client/cli/terminal.hpp"
#include "common/base/setting_reader.hpp"
#include "common/base/text.hpp"
#include "common/base/user_error.hpp"
#include "common/os/machine.hpp"
#include "common/os/path.hpp"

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

Argument chart_argument(std::string name, std::string* path) {
  return {.value = std::move(name),
          .help = {"A package, a chart's folder, or a bare chart.",
                   "谱面包、谱面文件夹或单个谱面文件。"},
          .target = path,
          .is_required = true,
          .is_path = true};
}

void CheckArguments::add_to(Command& command) {
  command.arguments.insert(
      command.arguments.end(),
      {{.flags = {"--speed-model"},
        .value = "MODEL",
        .help = {"How eased speed events are read; auto follows the chart's version.",
                 "如何解读带缓动的流速事件；auto 表示按谱面的版本决定。"},
        .target = &speed_model,
        .choices = {"auto", "derivative", "eased", "per-beat", "linear"}},
       {.flags = {"--config"},
        .value = "FILE",
        .help = {"A settings file of chartd, for its limits, thresholds and severities.",
                 "chartd 的设置文件，采用其中的上限、阈值和规则级别。"},
        .target = &config,
        .is_path = true},
       {.flags = {"--set"},
        .value = "KEY=VALUE",
        .help = {"One such setting, such as read_seconds=0.2. May be repeated.",
                 "单独给出一项设置，例如 read_seconds=0.2。可重复使用。"},
        .target = &overrides}});
}

TimedRequest CheckSetup::start(const std::string& path) const {
  InspectRequest own = request;
  own.path = os::path_from_utf8(path);
  return {std::move(own), timeout_seconds};
}

CheckSetup CheckArguments::setup(const Context& context) const {
  CheckSetup setup{
      .request = {.speed_model = parse_speed_model(speed_model).value_or(SpeedModelChoice{})}};
  std::vector<Setting> settings = settings_of(setup.request.settings);
  settings.push_back(validation_timeout_setting(setup.timeout_seconds));
  SettingReader reader(std::move(settings));
  const std::string file = config.empty() ? os::environment("CHARTD_CONFIG").value_or("") : config;
  // The file's other keys are the server's.
  if (!file.empty()) reader.read_file(file, SettingReader::UnknownKeys::skip);
  for (const Setting& setting : reader.settings()) reader.read_variable(setting);
  for (const std::string& entry : overrides) read_override(reader, entry);
  if (const auto problem = settings_problem(setup.request.settings)) reader.refuse(*problem);
  if (const auto& hint = reader.hint()) print_error(context, *hint);
  if (const auto& problem = reader.problem()) throw UserError(*problem);
  return setup;
}

}  // namespace chartd::cli
