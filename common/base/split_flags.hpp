#pragma once

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <map>
#include <span>
#include <string>
#include <vector>

#include "common/base/arguments.hpp"

namespace chartd {

/// The FlagSplitter of both programs. It is inline so that the libraries build without CLI11.
///
/// CLI11 only finds the flags and their values. parse_arguments() checks them, since CLI11's
/// errors cannot be translated. It also places the positional words, since CLI11 would read a
/// folder named "[a,b]" as a list.
inline SplitWords split_flags(std::span<const Usage::Option> options,
                              std::span<const std::string> words, SplitUntil until) {
  CLI::App app;
  app.set_help_flag();                     // none of its own
  app.allow_windows_style_options(false);  // a path may start with a slash
  app.allow_extras();
  app.prefix_command(until == SplitUntil::first_other_word);

  std::map<std::string, const CLI::Option*> added;
  for (const Usage::Option& option : options) {
    if (option.is_positional()) continue;
    std::string names = fmt::to_string(fmt::join(option.flags, ","));
    if (!option.negation.empty()) names += "," + option.negation + "{false}";
    CLI::Option* flag = option.is_switch() ? app.add_flag(names) : app.add_option(names);
    added[option.name()] = flag->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }

  SplitWords split;
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));  // it takes them backwards
  } catch (const CLI::ArgumentMismatch&) {
    split.lacks_last_value = true;
  }
  for (const auto& [name, flag] : added) {
    if (flag->count() > 0) split.values[name] = flag->results();
  }
  split.others = app.remaining();
  return split;
}

}  // namespace chartd
