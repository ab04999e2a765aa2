#include "common/base/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <utility>

#include "common/base/manual.hpp"
#include "common/base/text.hpp"
#include "common/base/user_error.hpp"
#include "common/os/path.hpp"

namespace chartd {
namespace {

bool looks_like_flag(const std::string& word) {
  return word.size() > 1 && word.starts_with('-') && !parse_decimal(word);
}

class ArgumentParser {
 public:
  ArgumentParser(const FlagSplitter& split, os::System system) : split_(split), system_(system) {}

  Arguments parse(const Usage& program, std::vector<std::string> words) && {
    enter(program);
    while (!command().commands.empty()) {
      words = take_flags(words, SplitUntil::first_other_word);
      if (words.empty() || !enter_command_named(words.front())) break;
      words.erase(words.begin());
    }
    take_positionals(take_flags(words, SplitUntil::end));
    for (const Usage::Option& option : options_) check(option);
    return std::move(result_);
  }

 private:
  const Usage& command() const { return *result_.commands.back(); }

  void refuse(Text problem) {
    if (!result_.problem) result_.problem = std::move(problem);
  }

  void refuse_flag(const std::string& word) {
    refuse(
        say("{} is not an option of {}", "{} 不是 {} 的选项", quote(word), result_.command_path()));
  }

  void enter(const Usage& inner) {
    result_.commands.push_back(&inner);
    options_.insert(options_.end(), inner.options.begin(), inner.options.end());
  }

  bool enter_command_named(const std::string& word) {
    const auto inner = std::ranges::find(command().commands, word, &Usage::name);
    if (inner != command().commands.end()) {
      enter(*inner);
      return true;
    }
    if (looks_like_flag(word)) {
      refuse_flag(word);
    } else {
      refuse(say("{} is not a command", "{} 不是命令", quote(word)));
    }
    return false;
  }

  /// Returns the other words.
  std::vector<std::string> take_flags(const std::vector<std::string>& words, SplitUntil until) {
    SplitWords split = split_(options_, words, until);
    if (split.lacks_last_value) refuse(say("{} needs a value", "{} 后面缺少值", words.back()));
    for (const auto& [name, values] : split.values) {
      std::vector<std::string>& all = result_.values[name];
      all.insert(all.end(), values.begin(), values.end());
    }
    return std::move(split.others);
  }

  void take_positionals(const std::vector<std::string>& words) {
    const auto has_room = [this](const Usage::Option& option) {
      return option.is_positional() && (option.may_repeat || !result_.has(option.name()));
    };
    bool flags_have_ended = false;
    for (const std::string& word : words) {
      const auto option = std::ranges::find_if(options_, has_room);
      if (!flags_have_ended && word == "--") {
        flags_have_ended = true;
      } else if (!flags_have_ended && looks_like_flag(word)) {
        refuse_flag(word);
      } else if (option == options_.end()) {
        refuse(say("{} is one argument too many", "多余的参数 {}", quote(word)));
      } else {
        result_.values[option->name()].push_back(word);
      }
    }
  }

  void check(const Usage::Option& option) {
    const auto given = result_.values.find(option.name());
    if (given == result_.values.end()) {
      if (option.is_required) refuse(say("{} is required", "缺少 {}", option.name()));
      return;
    }
    if (given->second.size() > 1 && !option.may_repeat && !option.is_switch()) {
      refuse(say("{} may be given only once", "{} 只能给出一次", option.name()));
    }
    for (std::string& value : given->second) {
      if (!option.choices.empty() && std::ranges::count(option.choices, value) == 0) {
        refuse(say("{0} must be one of {1}, not {2}", "{0} 必须是 {1} 之一，不能是 {2}",
                   option.name(), fmt::to_string(fmt::join(option.choices, ", ")), quote(value)));
      }
      if (option.is_path && system_ == os::System::windows) mend_windows_path(value);
      if (option.is_path && os::is_too_long(os::path_from_utf8(value)))
        refuse(path_too_long(value));
    }
  }

  /// Windows reads the end of "D:\RPE\" as an escaped quote. The argument then has a quote in place
  /// of the backslash, and runs on over any words that follow. No Windows path holds a quote.
  void mend_windows_path(std::string& path) {
    const std::size_t stray_quote = path.find('"');
    if (stray_quote == std::string::npos) return;
    if (trim(std::string_view(path).substr(stray_quote + 1)).empty()) {
      path = path.substr(0, stray_quote) + '\\';
    } else {
      refuse(say("the path {} holds a quote. Leave out the backslash before a closing quote",
                 "路径 {} 中含有引号。请去掉结尾引号前的反斜杠", path));
    }
  }

  const FlagSplitter& split_;
  os::System system_;
  std::vector<Usage::Option> options_;  ///< of the commands so far
  Arguments result_;
};

}  // namespace

std::optional<std::string> Arguments::last_value(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  return values.at(name).back();
}

std::string Arguments::command_path() const {
  std::string path;
  for (const Usage* command : commands) path += (path.empty() ? "" : " ") + command->name;
  return path;
}

Arguments parse_arguments(const Usage& program, std::span<const std::string> words,
                          const FlagSplitter& split, os::System system) {
  if (!words.empty()) words = words.subspan(1);
  return ArgumentParser(split, system).parse(program, {words.begin(), words.end()});
}

std::vector<Usage::Option> standard_options() {
  return {{.flags = {"-h", "--help"}, .help = {"Print this help, and exit.", "显示本帮助后退出。"}},
          {.flags = {"--version"}, .help = {"Print the version, and exit.", "显示版本后退出。"}},
          {.flags = {"--generate"},
           .value = "KIND",
           .help = {"Print the manual page or shell completions, and exit.",
                    "输出手册页或 shell 补全脚本后退出。"},
           .choices = {"man", "bash", "zsh", "fish"}}};
}

std::optional<std::string> standard_output(const Arguments& arguments, Language language) {
  const Usage& program = *arguments.commands.front();
  if (arguments.has("--help")) {
    return help_text(*arguments.commands.back(), arguments.command_path(), language);
  }
  if (arguments.has("--version")) return program.name + " " CHARTD_VERSION "\n";
  const auto kind = arguments.last_value("--generate");
  if (kind && !arguments.problem) return manual(program, *kind);
  return std::nullopt;
}

std::string usage_error_text(const Arguments& arguments, Language language) {
  const Text problem = arguments.problem.value_or(Text{});
  return say("{0}: {1}; {2} --help lists what it takes\n", "{0}: {1}；用法见 {2} --help\n",
             arguments.commands.front()->name, printable(problem.in(language)),
             arguments.command_path())
      .in(language);
}

}  // namespace chartd
