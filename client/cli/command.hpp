#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/base/arguments.hpp"
#include "common/base/language.hpp"
#include "common/base/usage.hpp"

// Commands describe themselves as data. That keeps the parser library in one file, and gives the
// manual page and the shell completions the same source as --help.

namespace chartd::cli {

/// The exit statuses.
inline constexpr int kSuccess = 0;
inline constexpr int kFoundErrors = 1;
inline constexpr int kCouldNotRun = 2;

/// The options that all commands share.
struct Context {
  std::string format = "text";  ///< text or json; for check also sarif
  std::string language_tag;     ///< as typed
  Language language = Language::english;
  std::string server_url;  ///< as typed; find_server() fills in this and the token
  std::string token;
  std::string room = "main";

  bool wants_json() const { return format == "json"; }
  std::string translated(const Text& text) const { return text.in(language); }
};

/// A Usage::Option, and the variable that takes its value.
struct Argument {
  std::vector<std::string> flags;
  std::string value;
  Text help;
  /// A list takes all the remaining words if positional, and one value each time as an option.
  std::variant<bool*, std::string*, std::optional<double>*, std::optional<std::int64_t>*,
               std::vector<std::string>*>
      target;
  std::vector<std::string> choices;
  bool is_required = false;
  bool is_path = false;
};

/// Returns the exit status. An exception is printed, and gives kCouldNotRun.
using Run = std::function<int(const Context&)>;

struct Command {
  std::string name;
  Text summary;
  Text details;  ///< remarks, shown below the arguments
  std::vector<std::string> examples;
  std::vector<Argument> arguments;
  Run run;
  std::vector<Command> subcommands;
};

/// A `run` that keeps alive the values that the command's arguments point into.
template <typename Values>
Run run_with(const std::shared_ptr<Values>& values, int (*run)(const Context&, const Values&)) {
  return [values, run](const Context& context) { return run(context, *values); };
}

Usage usage_of(const Command& program);

/// Stores the given values in the arguments' targets, and returns the command that was chosen.
/// Throws UserError for a value of the wrong type.
const Command& store_arguments(const Command& program, const Arguments& given);

}  // namespace chartd::cli
