#include <CLI/CLI.hpp>

#include <iostream>

#include "client/cli/program.hpp"
#include "common/base/manual.hpp"
#include "common/base/text.hpp"

namespace chartd::cli {
namespace {

CLI::Option* add_option(CLI::App& app, const std::string& name, const std::string& help,
                        bool* flag) {
  return app.add_flag(name, *flag, help);
}

template <typename Value>
CLI::Option* add_option(CLI::App& app, const std::string& name, const std::string& help,
                        Value* value) {
  CLI::Option* option = app.add_option(name, *value, help);
  return name.starts_with('-') ? option->allow_extra_args(false) : option;
}

void add_argument(CLI::App& app, const Argument& argument) {
  const std::size_t space = argument.name.find(' ');
  const std::string name = argument.name.substr(0, space);
  CLI::Option* option = std::visit(
      [&](auto* target) { return add_option(app, name, argument.help, target); }, argument.target);
  option->required(argument.required);
  option->type_name(space == std::string::npos ? "" : argument.name.substr(space + 1));
  if (!argument.choices.empty()) option->check(CLI::IsMember(argument.choices));
}

void describe(CLI::App& app, const Command& command) {
  for (const Argument& argument : command.arguments) add_argument(app, argument);
  for (const Command& subcommand : command.subcommands) {
    CLI::App& child = *app.add_subcommand(subcommand.name, subcommand.summary);
    child.fallthrough();
    child.footer((subcommand.details.empty() ? "" : subcommand.details + "\n\n") +
                 "chartctl --help lists the options that all commands take.");
    describe(child, subcommand);
  }
  app.require_subcommand(0, 1);
}

int run_chosen(const CLI::App& app, const Command& command, const SharedOptions& options) {
  for (const Command& subcommand : command.subcommands) {
    const CLI::App& child = *app.get_subcommand(subcommand.name);
    if (child.parsed()) return run_chosen(child, subcommand, options);
  }
  if (!command.run) {
    std::cerr << app.help();
    return kCouldNotRun;
  }
  if (options.format == "sarif" && command.name != "check") {
    throw std::runtime_error("--format sarif is for check alone");
  }
  const int status = command.run(context_of(options));
  if (!std::cout.flush()) throw std::runtime_error("cannot write the output");
  return status;
}

/// The parser would only list all the words that are left over, backwards.
std::optional<std::string> unknown_command(const CLI::App& app) {
  const std::vector<std::string> words = app.remaining();
  if (!app.get_subcommands().empty() || words.empty() || words[0].starts_with('-')) return {};
  return words[0];
}

Usage usage_of(const CLI::App& app) {
  Usage usage{.name = app.get_name(),
              .summary = {.english = app.get_description()},
              .details = {.english = app.get_footer()}};
  for (const CLI::Option* given : app.get_options()) {
    Usage::Option option{.help = {.english = given->get_description()}};
    for (const std::string& name : given->get_snames()) option.flags.push_back("-" + name);
    for (const std::string& name : given->get_lnames()) option.flags.push_back("--" + name);
    if (given->get_expected_max() > 0) {
      option.value = option.flags.empty() ? given->get_name() : given->get_type_name();
    }
    usage.options.push_back(option);
  }
  for (const CLI::App* command : app.get_subcommands({}))
    usage.commands.push_back(usage_of(*command));
  return usage;
}

int run(int argc, char** argv) {
  SharedOptions options;
  const Command chartctl = program(options);
  CLI::App app(chartctl.summary, chartctl.name);
  app.set_version_flag("--version", "chartctl " CHARTD_VERSION);
  app.footer(chartctl.details);
  std::string manual_kind;
  add_argument(app, {"--generate KIND",
                     "Print the manual page or shell completions, and exit.",
                     &manual_kind,
                     false,
                     {"man", "bash", "zsh", "fish"}});
  describe(app, chartctl);
  try {
    app.parse(argc, argv);
    if (manual_kind.empty()) return run_chosen(app, chartctl, options);
    std::cout << manual(usage_of(app), manual_kind);
    return kSuccess;
  } catch (const CLI::ParseError& error) {
    if (const auto word = unknown_command(app)) {
      std::cerr << "chartctl: " << quote(*word)
                << " is not a command; chartctl --help lists them\n";
      return kCouldNotRun;
    }
    return app.exit(error) == 0 ? kSuccess : kCouldNotRun;
  } catch (const std::exception& error) {
    std::cerr << "chartctl: " << printable(error.what()) << '\n';
    return kCouldNotRun;
  }
}

}  // namespace
}  // namespace chartd::cli

int main(int argc, char** argv) { return chartd::cli::run(argc, argv); }
