#include <nlohmann/json.hpp>

#include <iostream>

#include "client/cli/check_arguments.hpp"
#include "client/cli/commands.hpp"
#include "client/cli/output_path.hpp"
#include "client/cli/report_output.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/text.hpp"
#include "common/check/report.hpp"
#include "common/derive/fix/fix.hpp"

namespace chartd::cli {
namespace {

struct FixValues {
  std::string input;
  std::string output;
  std::string target = "phira";
  CheckArguments arguments;
};

void print_result_json(const Context& context, const FixValues& values, const Changes& changes,
                       const Report& report) {
  OrderedJson list = OrderedJson::array();
  for (const auto& [change, count] : changes.counts()) {
    const ChangeInfo& info = info_of(change);
    list.push_back(
        {{"change", info.id}, {"count", count}, {"message", info.what.in(context.language)}});
  }
  const OrderedJson result{{"file", values.output},
                           {"changes", list},
                           {"report", report_to_ordered_json(report, context.language)}};
  print_json(result.dump(-1, ' ', false, OrderedJson::error_handler_t::replace));
}

void print_result_text(const Context& context, const FixValues& values, const Changes& changes,
                       const Report& report) {
  const auto print = [&](const Text& text) { std::cout << text.in(context.language); };
  print(say("Wrote {}\n", "已写入 {}\n", printable(values.output)));
  for (const auto& [change, count] : changes.counts()) {
    print(say("  {}{}\n", "  {}{}\n", info_of(change).what,
              count == 1 ? Text{} : say(" ({})", "（{} 处）", count)));
  }
  std::cout << '\n';
  if (!report.findings.empty()) {
    print({"What fix cannot mend is listed below.\n\n", "无法自动修复的问题列在下方。\n\n"});
  }
  std::cout << report_text(report, {context.language, wants_color()});
}

int fix(const Context& context, const FixValues& values) {
  const FixResult result = fix_for_phira(
      {values.arguments.setup().start(values.input).get(), output_path(values.output)});
  if (!result.is_written) return report_errors(context, result.inspection, values.input);
  const Report report =
      make_report(result.inspection, {.target_phira = true, .source = values.output});
  (context.wants_json() ? print_result_json : print_result_text)(context, values, result.changes,
                                                                 report);
  return report.ok ? kSuccess : kFoundErrors;
}

}  // namespace

Command fix_command() {
  const auto values = std::make_shared<FixValues>();
  Command command{
      "fix",
      "Write a copy of a package that plays in Phira as it does in RPE.",
      "IN is never changed. A bare chart gives a bare chart. The exit status is 1 if IN has "
      "errors,\n"
      "or if something that cannot be mended, such as a missing file, still breaks Phira.\n\n"
      "Example: chartctl fix test.pez -o phira.pez --target phira",
      {{"IN", "A package, a chart's folder, or a bare chart.", &values->input, true},
       {"-o,--output OUT", "Where to write the copy.", &values->output, true},
       {"--target PLAYER", "The player to mend it for.", &values->target, false, {"phira"}}},
      run_with(values, fix)};
  values->arguments.add_to(command);
  return command;
}

}  // namespace chartd::cli
