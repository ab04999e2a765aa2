#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "client/cli/commands.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/json_fields.hpp"
#include "common/base/text.hpp"
#include "common/base/user_error.hpp"
#include "common/check/report.hpp"

namespace chartd::cli {
namespace {

void print_rule_json(const RuleInfo& info, Language language) {
  print_json(dump({{"rule", info.id},
                   {"severity", to_string(info.severity)},
                   {"title", info.title.in(language)},
                   {"about", info.about.in(language)},
                   {"fix", info.fix.in(language)}}));
}

void list_rules(const Context& context) {
  std::vector<RuleInfo> rules(all_rules().begin(), all_rules().end());
  std::ranges::stable_sort(rules, {}, &RuleInfo::severity);
  std::vector<Row> rows;
  for (const RuleInfo& info : rules) {
    if (context.wants_json()) print_rule_json(info, context.language);
    rows.push_back({std::string(info.id), std::string(name_of(info.severity).in(context.language)),
                    std::string(info.title.in(context.language))});
  }
  if (!context.wants_json()) std::cout << format_table(rows);
}

const RuleInfo& rule_named(const std::string& given) {
  std::string id = lower_case(given);
  std::ranges::replace(id, '_', '-');
  if (const RuleInfo* info = find_rule(id)) return *info;
  const std::string first_word = id.substr(0, id.find('-'));
  std::vector<std::string_view> similar;
  for (const RuleInfo& info : all_rules()) {
    if (!first_word.empty() && info.id.find(first_word) != std::string_view::npos) {
      similar.push_back(info.id);
    }
  }
  const Text advice =
      similar.empty() ? Text{"`chartctl explain` lists them", "`chartctl explain` 会列出所有规则"}
                      : say("similar rules are {}", "相近的规则有 {}",
                            fmt::to_string(fmt::join(similar, ", ")));
  throw UserError(say("{} is not a rule; {}", "{} 不是规则；{}", quote(given), advice));
}

int explain(const Context& context, const std::string& id) {
  if (id.empty()) {
    list_rules(context);
  } else if (const RuleInfo& info = rule_named(id); context.wants_json()) {
    print_rule_json(info, context.language);
  } else {
    std::cout << say("{} ({}): {}\n\n{}\n\nFix: {}\n", "{}（{}）：{}\n\n{}\n\n修复：{}\n", info.id,
                     name_of(info.severity), info.title, info.about, info.fix)
                     .in(context.language);
  }
  return kSuccess;
}

}  // namespace

Command explain_command() {
  const auto id = std::make_shared<std::string>();
  return {.name = "explain",
          .summary = {"Say what a rule of check means, and how to mend it.",
                      "说明 check 的某条规则是什么意思，以及如何修复。"},
          .examples = {"chartctl explain event-overlap"},
          .arguments = {{.value = "RULE",
                         .help = {"The rule's id. Without it, all rules are listed.",
                                  "规则的 id。省略则列出所有规则。"},
                         .target = id.get()}},
          .run = run_with(id, explain)};
}

}  // namespace chartd::cli
