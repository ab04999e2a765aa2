#include "server/app/command_line.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <iostream>
#include <set>

#include "common/base/manual.hpp"
#include "common/base/text.hpp"
#include "common/system/files.hpp"
#include "common/system/machine.hpp"

namespace chartd::server {
namespace {

using Task = Invocation::Task;
using FlagValues = std::map<std::string, std::vector<std::string>>;

constexpr int kUsageError = 2;

void add_setting_flag(CLI::App& app, const Setting& setting, const std::string& group,
                      std::vector<std::string>& values) {
  CLI::Option* option = nullptr;
  if (std::holds_alternative<bool*>(setting.target)) {
    const std::string names = setting.flag() + ",--no-" + setting.flag().substr(2) + "{false}";
    option = app.add_flag(names, values, setting.help);
  } else {
    option = app.add_option(setting.flag(), values, setting.help);
    option->allow_extra_args(false)->type_name(setting.target.index() < 3 ? "N" : "TEXT");
    if (setting.target.index() < 3) option->default_str(setting.json());
  }
  option->group(group);
}

void assign(const Setting& setting, const std::vector<std::string>& values, std::string_view from) {
  // A list from flags is taken as it is, since a folder's name may hold a comma.
  if (auto* const* list = std::get_if<std::vector<std::string>*>(&setting.target);
      list != nullptr && from.starts_with("--") && setting.key == "watch") {
    **list = values;
    return;
  }
  const bool is_list = std::holds_alternative<std::vector<std::string>*>(setting.target);
  const auto stored =
      setting.assign(is_list ? fmt::to_string(fmt::join(values, ",")) : values.back());
  if (!stored) throw std::runtime_error(fmt::format("{} {}", from, stored.error()));
}

void apply_all(const std::vector<Setting>& settings, const std::string& file,
               const FlagValues& flags) {
  if (!file.empty()) {
    const auto applied = apply_settings_file(settings, read_file(file));
    if (!applied) throw std::runtime_error(file + ", " + applied.error());
  }
  for (const Setting& setting : settings) {
    if (const auto& values = flags.at(setting.key); !values.empty()) {
      assign(setting, values, setting.flag());
    } else if (const auto value = environment(setting.environment_variable())) {
      assign(setting, {*value}, setting.environment_variable());
    }
  }
}

/// Fills in the defaults that depend on other settings.
void settle(Invocation& invocation, const std::string& file, const FlagValues& flags) {
  // Applied over other defaults, a setting that nobody gives comes out differently.
  Settings other{.port = 0, .trust_loopback = false};
  Settings& settings = invocation.settings;
  apply_all(settings_of(other), file, flags);
  apply_all(settings_of(settings), file, flags);
  invocation.is_port_chosen = settings.port == other.port;
  if (settings.trust_loopback != other.trust_loopback) {
    settings.trust_loopback = settings.public_url.empty() && settings.trusted_proxies.empty();
  }
  if (settings.data_dir.empty()) settings.data_dir = default_data_dir();
  settings.rooms.max_music_seconds = settings.check.limits.max_music_seconds;
  const auto problem = settings_problem(settings);
  if (!problem) return;
  const auto line =
      file.empty() ? std::nullopt
                   : line_of_key(read_file(file), problem->substr(0, problem->find_first_of(" :")));
  throw std::runtime_error(line ? fmt::format("{}, line {}: {}", file, *line, *problem) : *problem);
}

}  // namespace

std::variant<Invocation, int> read_command_line(int argc, const char* const* argv) {
  Invocation invocation;
  CLI::App app(
      "Validates and serves Phigros fan charts, and keeps a playtest's devices in lockstep.",
      "chartd");
  app.footer(
      "Each setting is also a key of the settings file (max_rooms) and a variable "
      "(CHARTD_MAX_ROOMS).\nA flag beats a variable, which beats the file.");
  app.set_version_flag("--version", "chartd " CHARTD_VERSION);
  std::string file = environment("CHARTD_CONFIG").value_or("");
  app.add_option("--config", file, "The settings file: JSON with comments.")->type_name("FILE");
  const auto add_task = [&](const char* flag, Task task, const char* help) {
    app.add_flag_callback(
        flag, [&invocation, task] { invocation.task = task; }, help);
  };
  add_task("--check-config", Task::check_config, "Check the settings, and exit.");
  add_task("--print-config", Task::print_config,
           "Print the settings in force as a file, and exit.");
  add_task("--print-token", Task::print_token, "Print the host's link, with its token, and exit.");
  add_task("--verify-store", Task::verify_store,
           "Find damaged packages, rebuild the caches, and exit.");

  std::string manual_kind;
  app.add_option("--generate", manual_kind, "Print the manual page or shell completions, and exit.")
      ->check(CLI::IsMember(kManualKinds))
      ->type_name("KIND");

  FlagValues flags;
  std::string group = "Serving";
  for (const Setting& setting : settings_of(invocation.settings)) {
    if (setting.key == "workers") group = "Limits";
    if (setting.key == "max_upload_bytes") group = "Validation";
    add_setting_flag(app, setting, group, flags[setting.key]);
  }
  try {
    app.parse(argc, argv);
    if (!manual_kind.empty()) {
      std::cout << manual(usage_of(app), manual_kind);
      return 0;
    }
    settle(invocation, file, flags);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kUsageError;
  } catch (const std::runtime_error& error) {
    std::cerr << "chartd: " << printable(error.what()) << '\n';
    return kUsageError;
  }
  return invocation;
}

}  // namespace chartd::server
