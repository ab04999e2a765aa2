#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "client/lib/endpoint.hpp"
#include "common/base/language.hpp"

// Commands describe themselves as data. That keeps the parser library in one file, and gives the
// manual page and the shell completions the same source as --help.

namespace chartd::cli {

/// The exit statuses.
inline constexpr int kSuccess = 0;
inline constexpr int kFoundErrors = 1;
inline constexpr int kCouldNotRun = 2;

/// What the options that all commands share come to.
struct Context {
  std::string format = "text";  ///< text or json; for check also sarif
  Language language = Language::english;
  client::Endpoint server;
  std::string room = "main";

  bool wants_json() const { return format == "json"; }
};

struct Argument {
  /// "FILE" is positional. "--at T,T" and "-o,--output FILE" are options, with their value's name.
  std::string name;
  std::string help;
  /// A list takes all the remaining words if positional, and one value each time as an option.
  std::variant<bool*, std::string*, std::optional<double>*, std::optional<std::int64_t>*,
               std::vector<std::string>*>
      target;
  bool required = false;
  std::vector<std::string> choices;
};

struct Command {
  std::string name;
  std::string summary;
  std::string details;  ///< examples and remarks, shown below the arguments
  std::vector<Argument> arguments;
  /// Returns the exit status. An exception is printed, and gives kCouldNotRun.
  std::function<int(const Context&)> run;
  std::vector<Command> subcommands;
};

/// A `run` that keeps alive the values that the command's arguments point into.
template <typename Values>
std::function<int(const Context&)> run_with(std::shared_ptr<Values> values,
                                            int (*run)(const Context&, const Values&)) {
  return [values, run](const Context& context) { return run(context, *values); };
}

}  // namespace chartd::cli
