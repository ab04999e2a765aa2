#include "common/base/usage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

namespace chartd {
namespace {

/// The width of the column of flags and command names.
constexpr std::size_t kNameColumnWidth = 28;

std::string help_heading(const Text& heading, Language language) {
  return say("\n{}:\n", "\n{}：\n", heading).in(language);
}

/// A name that fills its column has its help on the next line.
std::string help_row(const std::string& name, const std::string& help) {
  if (name.size() < kNameColumnWidth) {
    return fmt::format("  {:<{}}{}\n", name, kNameColumnWidth, help);
  }
  return fmt::format("  {}\n  {:<{}}{}\n", name, "", kNameColumnWidth, help);
}

/// Such as "FILE...", "--mdns, --no-mdns" or "-o, --output FILE".
std::string spelling_of(const Usage::Option& option) {
  if (option.is_positional()) return option.value + (option.may_repeat ? "..." : "");
  const std::string flags = fmt::to_string(fmt::join(option.all_flags(), ", "));
  return option.is_switch() ? flags : flags + " " + option.value;
}

std::string option_row(const Usage::Option& option, Language language) {
  Text help = option.help;
  if (!option.choices.empty()) {
    help = say("{} One of: {}.", "{}可选：{}。", help,
               fmt::to_string(fmt::join(option.choices, ", ")));
  }
  if (!option.default_value.empty()) {
    help = say("{} Default: {}.", "{}默认：{}。", help, option.default_value);
  }
  return help_row(spelling_of(option), help.in(language));
}

std::string synopsis_of(const Usage& command, const std::string& path, Language language) {
  std::string line = say("Usage: {} [OPTIONS]", "用法：{} [选项]", path).in(language);
  for (const Usage::Option& option : command.options) {
    if (option.is_required) {
      line += " " + (option.is_positional() ? spelling_of(option)
                                            : option.flags.front() + " " + option.value);
    } else if (option.is_positional()) {
      line += " [" + spelling_of(option) + "]";
    }
  }
  if (!command.commands.empty()) line += FixedText{" COMMAND", " 命令"}.in(language);
  return line + "\n";
}

}  // namespace

std::vector<std::string> Usage::Option::all_flags() const {
  std::vector<std::string> all = flags;
  if (!negation.empty()) all.push_back(negation);
  return all;
}

std::string help_text(const Usage& command, const std::string& path, Language language) {
  std::string text = command.summary.in(language) + "\n" + synopsis_of(command, path, language);
  if (std::ranges::any_of(command.options, &Usage::Option::is_positional)) {
    text += help_heading({"Arguments", "参数"}, language);
  }
  for (const Usage::Option& option : command.options) {
    if (option.is_positional()) text += option_row(option, language);
  }
  std::string last_heading;
  for (const Usage::Option& option : command.options) {
    if (option.is_positional()) continue;
    if (option.heading.english != last_heading) text += help_heading(option.heading, language);
    last_heading = option.heading.english;
    text += option_row(option, language);
  }
  if (!command.commands.empty()) text += help_heading({"Commands", "命令"}, language);
  for (const Usage& inner : command.commands) {
    text += help_row(inner.name, inner.summary.in(language));
  }
  if (!command.details.english.empty()) text += "\n" + command.details.in(language) + "\n";
  return text;
}

}  // namespace chartd
