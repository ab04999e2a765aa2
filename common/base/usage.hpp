#pragma once

#include <string>
#include <vector>

#include "common/base/language.hpp"

namespace chartd {

/// Describes a program or one of its commands. The parser, --help, the manual page and the shell
/// completions are all made from it.
struct Usage {
  struct Option {
    std::vector<std::string> flags;  ///< with dashes, the long one last; none if it is positional
    std::string negation;            ///< a flag that turns this switch off, such as --no-mdns
    std::string value;               ///< its value's name, such as FILE; empty for a switch
    Text help;
    Text heading{.english = "Options", .chinese = "选项"};  ///< above it in --help
    std::vector<std::string> choices;                       ///< empty if any value will do
    std::string default_value;                              ///< only shown in --help
    bool is_required = false;
    bool may_repeat = false;  ///< if positional, it takes all the remaining words
    bool is_path = false;

    bool is_positional() const { return flags.empty(); }
    bool is_switch() const { return value.empty(); }
    /// "--output", or "FILE" if it is positional.
    const std::string& name() const { return is_positional() ? value : flags.back(); }
    /// The flags and the negation.
    std::vector<std::string> all_flags() const;
  };

  std::string name;
  Text summary;
  Text details;                 ///< remarks and examples, shown last
  std::vector<Option> options;  ///< its commands take these too
  std::vector<Usage> commands;
};

/// What --help prints. `path` is the words that lead to the command, such as "chartctl room".
/// CLI11's own help is not used, since some of its words cannot be translated, and its newer
/// versions reflow the examples.
std::string help_text(const Usage& command, const std::string& path, Language language);

}  // namespace chartd
