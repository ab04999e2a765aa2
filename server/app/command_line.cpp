#include "server/app/command_line.hpp"

#include <array>
#include <iostream>
#include <optional>
#include <string_view>
#include <utility>

#include "common/base/arguments.hpp"
#include "common/base/data_dir.hpp"
#include "common/base/setting_reader.hpp"
#include "common/base/split_flags.hpp"
#include "common/base/text.hpp"
#include "common/base/user_error.hpp"
#include "common/os/machine.hpp"
#include "common/os/path.hpp"

namespace chartd::server {
namespace {

constexpr int kUsageError = 2;

struct TaskFlag {
  const char* flag;
  Invocation::Task task;
  FixedText help;
};

constexpr std::array kTaskFlags{
    TaskFlag{.flag = "--check-config",
             .task = Invocation::Task::check_config,
             .help = {"Check the settings, and exit.", "检查设置后退出。"}},
    TaskFlag{.flag = "--print-config",
             .task = Invocation::Task::print_config,
             .help = {"Print the settings in force as a file, and exit.",
                      "以设置文件的格式输出当前设置后退出。"}},
    TaskFlag{.flag = "--print-token",
             .task = Invocation::Task::print_token,
             .help = {"Print the host's link, with its token, and exit.",
                      "输出带令牌的主机链接后退出。"}},
    TaskFlag{.flag = "--verify-store",
             .task = Invocation::Task::verify_store,
             .help = {"Find damaged packages, rebuild the caches, and exit.",
                      "查找损坏的谱面包并重建缓存后退出。"}}};

Usage::Option option_for(const Setting& setting, FixedText heading) {
  Usage::Option option{.flags = {setting.flag()},
                       .help = setting.help.owned(),
                       .heading = heading.owned(),
                       .may_repeat = true,
                       .is_path = setting.kind == Setting::Kind::path};
  if (setting.is_switch()) {
    option.negation = "--no-" + setting.flag().substr(std::string_view("--").size());
  } else if (setting.is_number()) {
    option.value = "N";
    option.default_value = setting.json();
  } else {
    option.value = option.is_path ? "DIR" : "TEXT";
  }
  return option;
}

Usage chartd_usage() {
  Usage usage{
      .name = "chartd",
      .summary =
          {"Validates and serves Phigros fan charts, and keeps a playtest's devices in lockstep.",
           "检查并分发 Phigros 自制谱，让试玩的各台设备保持同步。"},
      .details = {"Each setting is also a key of the settings file (max_rooms) and a variable "
                  "(CHARTD_MAX_ROOMS).\nA flag beats a variable, which beats the file.",
                  "每项设置也可以写成设置文件中的键（max_rooms）或环境变量（CHARTD_MAX_ROOMS）。\n"
                  "命令行选项优先于环境变量，环境变量优先于设置文件。"},
      .options = standard_options()};
  usage.options.push_back({.value = "PATH",
                           .help = {"A folder to watch from now on, or a package to publish.",
                                    "今后要监视的文件夹，或要发布的谱面包。"},
                           .may_repeat = true,
                           .is_path = true});
  usage.options.push_back(
      {.flags = {"--config"},
       .value = "FILE",
       .help = {"The settings file: JSON with comments.", "设置文件：可带注释的 JSON。"},
       .is_path = true});
  for (const TaskFlag& task : kTaskFlags) {
    usage.options.push_back({.flags = {task.flag}, .help = task.help.owned()});
  }
  Settings defaults;
  for (const SettingGroup& group : setting_groups(defaults)) {
    for (const Setting& setting : group.settings) {
      usage.options.push_back(option_for(setting, group.heading));
    }
  }
  return usage;
}

void read_settings(SettingReader& reader, const Arguments& arguments) {
  const std::string file =
      arguments.last_value("--config").value_or(os::environment("CHARTD_CONFIG").value_or(""));
  if (!file.empty()) reader.read_file(file, SettingReader::UnknownKeys::refuse);
  for (const Setting& setting : reader.settings()) {
    const std::string flag = setting.flag();
    if (arguments.has(flag)) {
      reader.read_flag(setting, flag, arguments.values.at(flag));
    } else {
      reader.read_variable(setting);
    }
  }
}

Invocation::Task task_of(const Arguments& arguments) {
  Invocation::Task chosen = Invocation::Task::serve;
  for (const TaskFlag& task : kTaskFlags) {
    if (arguments.has(task.flag)) chosen = task.task;
  }
  return chosen;
}

/// Throws UserError if the invocation has no use for paths.
std::vector<std::filesystem::path> paths_of(const Arguments& arguments,
                                            const Invocation& invocation) {
  if (!arguments.has("PATH")) return {};
  std::vector<std::filesystem::path> paths;
  for (const std::string& path : arguments.values.at("PATH")) {
    if (path.empty()) throw UserError({"a path must not be empty", "路径不能为空"});
    if (invocation.settings.validate_only) {
      throw UserError(say("validate_only stores nothing, so it cannot go with the path {}",
                          "validate_only 不保存任何内容，因此不能与路径 {} 同用", path));
    }
    if (invocation.task != Invocation::Task::serve) {
      throw UserError(say("the path {} is only for serving. Give a settings file with --config",
                          "路径 {} 只在启动服务时有用。设置文件请用 --config 给出", path));
    }
    paths.push_back(os::path_from_utf8(path));
  }
  return paths;
}

/// The defaults that depend on other settings, or on the machine.
void fill_in_defaults(Settings& settings, const SettingReader& reader) {
  if (!reader.is_given("trust_loopback")) {
    settings.trust_loopback = settings.public_url.empty() && settings.trusted_proxies.empty();
  }
  if (settings.data_dir.empty()) settings.data_dir = os::to_utf8(default_data_dir());
  settings.rooms.max_music_seconds = settings.check.limits.max_music_seconds;
}

void adapt_to_launch(Settings& settings, const SettingReader& reader, const Launch& launch) {
  if (launch.is_double_click && !reader.is_given("open")) settings.open = true;
  if (launch.is_double_click && !reader.is_given("demo")) settings.demo = true;
  if (launch.is_terminal && !reader.is_given("log_requests")) settings.log_requests = false;
}

void print_remark(const Text& remark, Language language) {
  std::cerr << "chartd: " << printable(remark.in(language)) << '\n';
}

}  // namespace

std::variant<Invocation, int> read_command_line(const std::vector<std::string>& arguments,
                                                const Launch& launch) {
  const Usage usage = chartd_usage();
  const Arguments parsed = parse_arguments(usage, arguments, split_flags);
  Invocation invocation{.task = task_of(parsed)};
  Settings& settings = invocation.settings;
  SettingReader reader(settings_of(settings));
  read_settings(reader, parsed);
  const Language language = settings.language();

  if (const auto output = standard_output(parsed, language)) {
    std::cout << *output;
    return 0;
  }
  if (parsed.problem) {
    std::cerr << usage_error_text(parsed, language);
    return kUsageError;
  }
  if (const auto& hint = reader.hint()) print_remark(*hint, language);
  try {
    if (const auto problem = settings_problem(settings)) reader.refuse(*problem);
    if (const auto& problem = reader.problem()) throw UserError(*problem);
    invocation.paths = paths_of(parsed, invocation);
    invocation.is_port_chosen = reader.is_given("port");
    fill_in_defaults(settings, reader);
  } catch (const std::runtime_error& error) {
    print_remark(describe(error), language);
    return kUsageError;
  }
  // What --print-config prints must not depend on where it is printed.
  if (invocation.task == Invocation::Task::serve) adapt_to_launch(settings, reader, launch);
  return invocation;
}

}  // namespace chartd::server
