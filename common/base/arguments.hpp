#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/base/language.hpp"
#include "common/base/usage.hpp"
#include "common/os/machine.hpp"

namespace chartd {

/// The values that were given for each option, by its name(). A switch's is "true" or "false",
/// unless the user wrote another after an equals sign.
using OptionValues = std::map<std::string, std::vector<std::string>>;

/// Words of a command line, with the known flags and their values taken out.
struct SplitWords {
  OptionValues values;
  std::vector<std::string> others;  ///< in their order
  bool lacks_last_value = false;    ///< the last word is a flag that needs a value
};

/// Where a FlagSplitter stops looking for flags.
enum class SplitUntil { end, first_other_word };

/// split_flags() is one. It is passed in so that only the programs depend on CLI11.
using FlagSplitter = std::function<SplitWords(std::span<const Usage::Option> options,
                                              std::span<const std::string> words, SplitUntil)>;

/// A command line, read against a program's Usage.
struct Arguments {
  std::vector<const Usage*> commands;  ///< the program, then each command that was chosen
  OptionValues values;
  /// The first mistake. The values are read all the same, so that --lang and --help still count.
  std::optional<Text> problem;

  bool has(const std::string& name) const { return values.contains(name); }
  /// Empty if the option was not given.
  std::optional<std::string> last_value(const std::string& name) const;
  /// The commands' names, such as "chartctl room play".
  std::string command_path() const;
};

/// `words` start with the program's name, as main() gets them. The result points into `program`.
Arguments parse_arguments(const Usage& program, std::span<const std::string> words,
                          const FlagSplitter& split, os::System system = os::this_system());

/// --help, --version and --generate, which each program has.
std::vector<Usage::Option> standard_options();

/// What one of the standard options prints, if one was given.
std::optional<std::string> standard_output(const Arguments& arguments, Language language);

/// The lines for standard error that tell of `arguments.problem`.
std::string usage_error_text(const Arguments& arguments, Language language);

}  // namespace chartd
