#include "client/cli/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "common/base/setting.hpp"
#include "common/base/text.hpp"
#include "common/base/user_error.hpp"

namespace chartd::cli {
namespace {

using Words = std::vector<std::string>;

Usage::Option option_of(const Argument& argument) {
  return {.flags = argument.flags,
          .value = argument.value,
          .help = argument.help,
          .choices = argument.choices,
          .is_required = argument.is_required,
          .may_repeat = std::holds_alternative<Words*>(argument.target),
          .is_path = argument.is_path};
}

void add_paragraph(Text& text, const Text& paragraph) {
  text = text.english.empty() ? paragraph : say("{}\n\n{}", "{}\n\n{}", text, paragraph);
}

Usage subcommand_usage(const Command& command) {
  Usage usage = usage_of(command);
  add_paragraph(usage.details, {"chartctl --help lists the options that all commands take.",
                                "所有命令共用的选项见 chartctl --help。"});
  return usage;
}

[[noreturn]] void refuse_value(const std::string& name, FixedText type, const std::string& word) {
  throw UserError(say("{} must be {}, not {}", "{} 必须是{}，不能是 {}", name, type, quote(word)));
}

void store(const std::string& /*name*/, const Words& words, std::string* target) {
  *target = words.back();
}

void store(const std::string& /*name*/, const Words& words, Words* target) { *target = words; }

void store(const std::string& name, const Words& words, bool* target) {
  const auto is_on = parse_switch(words.back());
  if (!is_on) refuse_value(name, {"true or false", " true 或 false"}, words.back());
  *target = *is_on;
}

void store(const std::string& name, const Words& words, std::optional<double>* target) {
  *target = parse_decimal(words.back());
  if (!*target) refuse_value(name, {"a number", "数字"}, words.back());
}

void store(const std::string& name, const Words& words, std::optional<std::int64_t>* target) {
  const auto number = parse_decimal(words.back());
  if (!number || *number != std::floor(*number) || std::abs(*number) > kLargestSettingNumber) {
    refuse_value(name, {"a whole number", "整数"}, words.back());
  }
  *target = static_cast<std::int64_t>(*number);
}

void store_own_arguments(const Command& command, const Arguments& given) {
  for (const Argument& argument : command.arguments) {
    const std::string name = option_of(argument).name();
    if (!given.has(name)) continue;
    std::visit([&](auto* target) { store(name, given.values.at(name), target); }, argument.target);
  }
}

}  // namespace

Usage usage_of(const Command& program) {
  Usage usage{.name = program.name, .summary = program.summary, .details = program.details};
  if (!program.examples.empty()) {
    add_paragraph(usage.details, say("Examples:\n  {}", "示例：\n  {}",
                                     fmt::to_string(fmt::join(program.examples, "\n  "))));
  }
  for (const Argument& argument : program.arguments) usage.options.push_back(option_of(argument));
  for (const Command& inner : program.subcommands) {
    usage.commands.push_back(subcommand_usage(inner));
  }
  return usage;
}

const Command& store_arguments(const Command& program, const Arguments& given) {
  const Command* command = &program;
  store_own_arguments(*command, given);
  for (std::size_t depth = 1; depth < given.commands.size(); ++depth) {
    command =
        &*std::ranges::find(command->subcommands, given.commands[depth]->name, &Command::name);
    store_own_arguments(*command, given);
  }
  return *command;
}

}  // namespace chartd::cli
