#include "common/base/manual.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <vector>

namespace chartd {
namespace {

using Visitor = std::function<void(const Usage& command, const std::string& path)>;

/// `path` is the words that lead to a command, the program's name first.
void walk(const Usage& command, const std::string& path, const Visitor& visit) {
  visit(command, path);
  for (const Usage& inner : command.commands) walk(inner, path + " " + inner.name, visit);
}

std::string replaced(std::string_view text, char from, std::string_view to) {
  std::string result;
  for (const char c : text) result += c == from ? to : std::string_view(&c, 1);
  return result;
}

std::string roff(std::string_view text) {
  return "\\&" + replaced(replaced(replaced(text, '\\', "\\e"), '-', "\\-"), '\n', "\n.br\n\\&");
}

/// A command's options and details.
std::string man_section(const Usage& command) {
  std::string text;
  for (const Usage::Option& option : command.options) {
    const std::string flags = fmt::to_string(fmt::join(option.all_flags(), ", "));
    const std::string choices =
        option.choices.empty() ? "" : fmt::format(" One of: {}.", fmt::join(option.choices, ", "));
    text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(flags), roff(option.value),
                        roff(option.help.english + choices));
  }
  if (!command.details.english.empty()) text += ".PP\n" + roff(command.details.english) + "\n";
  return text;
}

std::string man_page(const Usage& program) {
  std::string page = fmt::format(
      ".TH {0} 1 \"\" \"chartd " CHARTD_VERSION
      "\"\n.SH NAME\n{0} \\- {1}\n.SH SYNOPSIS\n.B {0}\n{2}[OPTIONS]\n.SH OPTIONS\n",
      program.name, program.summary.english, program.commands.empty() ? "" : "COMMAND ");
  page += man_section(program);
  if (!program.commands.empty()) page += ".SH COMMANDS\n";
  const auto add_command = [&](const Usage& command, const std::string& path) {
    page += fmt::format(".SS {}\n{}\n", roff(path), roff(command.summary.english));
    page += man_section(command);
  };
  for (const Usage& command : program.commands) {
    walk(command, program.name + " " + command.name, add_command);
  }
  return page;
}

std::string words_of(const Usage& command) {
  std::vector<std::string> words;
  for (const Usage::Option& option : command.options) {
    for (const std::string& flag : option.all_flags()) words.push_back(flag);
  }
  if (std::ranges::count(words, "--help") == 0) words.emplace_back("--help");
  for (const Usage& inner : command.commands) words.push_back(inner.name);
  return fmt::to_string(fmt::join(words, " "));
}

/// Shell code, for bash and zsh alike, that sets `choices` from the words in `typed`.
std::string choices_code(const Usage& program) {
  std::string paths;
  std::string cases;
  walk(program, program.name, [&](const Usage& command, const std::string& path) {
    paths += fmt::format("{}'{}'", paths.empty() ? "" : "|", path);
    cases += fmt::format("    '{}') choices='{}' ;;\n", path, words_of(command));
  });
  return fmt::format(
      "  local chosen={} word choices\n  for word in \"${{typed[@]}}\"; do\n"
      "    case \"$chosen $word\" in {}) chosen=\"$chosen $word\" ;; esac\n  done\n"
      "  case $chosen in\n{}  esac\n",
      program.name, paths, cases);
}

std::string fish_completions(const Usage& program) {
  std::string text;
  walk(program, program.name, [&](const Usage& command, const std::string&) {
    const bool is_top = &command == &program;
    const std::string inside = "__fish_seen_subcommand_from " + command.name;
    const auto add = [&](const std::string& condition, const std::string& what,
                         const std::string& help) {
      text += fmt::format("complete -c {} -n '{}' {} -d '{}'\n", program.name, condition, what,
                          replaced(help, '\'', "\\'"));
    };
    for (const Usage::Option& option : command.options) {
      for (const std::string& flag : option.all_flags()) {
        const std::string name =
            flag.starts_with("--") ? "-l " + flag.substr(2) : "-s " + flag.substr(1);
        add(is_top ? "true" : inside, name + (option.is_switch() ? "" : " -r"),
            option.help.english);
      }
    }
    for (const Usage& inner : command.commands) {
      add(is_top ? "__fish_use_subcommand" : inside, "-f -a " + inner.name, inner.summary.english);
    }
  });
  return text;
}

}  // namespace

std::string manual(const Usage& program, std::string_view kind) {
  if (kind == "man") return man_page(program);
  if (kind == "fish") return fish_completions(program);
  if (kind == "zsh") {
    return fmt::format(
        "#compdef {}\n  local typed=(\"${{(@)words[2,CURRENT-1]}}\")\n{}  compadd -- ${{=choices}} "
        "|| _files\n",
        program.name, choices_code(program));
  }
  return fmt::format(
      "_{0}() {{\n  local typed=(\"${{COMP_WORDS[@]:1:COMP_CWORD-1}}\") "
      "current=${{COMP_WORDS[COMP_CWORD]}}\n{1}"
      "  mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$current\")\n}}\n"
      "complete -o default -F _{0} {0}\n",
      program.name, choices_code(program));
}

}  // namespace chartd
