#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace chartd {

/// What --help says of a program or of one of its commands.
struct Usage {
  struct Option {
    std::vector<std::string> flags;  ///< with their dashes; none for a positional argument
    std::string value;               ///< its value's name; empty for a switch
    std::string help;
  };

  std::string name;
  std::string summary;
  std::string details;
  std::vector<Option> options;
  std::vector<Usage> commands;
};

inline const std::vector<std::string> kManualKinds{"man", "bash", "zsh", "fish"};

/// The manual page, or the completions for a shell.
std::string manual(const Usage& program, std::string_view kind);

/// Takes a CLI::App. It is a template so that this header need not include CLI11.
template <typename App>
Usage usage_of(const App& app) {
  Usage usage{app.get_name(), app.get_description(), app.get_footer()};
  for (const auto* given : app.get_options()) {
    Usage::Option& option =
        usage.options.emplace_back(Usage::Option{.help = given->get_description()});
    for (const std::string& name : given->get_snames()) option.flags.push_back("-" + name);
    for (const std::string& name : given->get_lnames()) option.flags.push_back("--" + name);
    if (given->get_expected_max() > 0) {
      option.value = option.flags.empty() ? given->get_name() : given->get_type_name();
    }
  }
  for (const App* command : app.get_subcommands({})) usage.commands.push_back(usage_of(*command));
  return usage;
}

}  // namespace chartd
