#include <iostream>

#include "client/cli/check_arguments.hpp"
#include "client/cli/commands.hpp"
#include "client/cli/output_path.hpp"
#include "client/cli/report_output.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/json_fields.hpp"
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

void print_fix_json(const Context& context, const Changes& changes, const Report& report) {
  OrderedJson list = OrderedJson::array();
  for (const auto& [change, count] : changes.counts()) {
    const ChangeInfo& info = info_of(change);
    list.push_back(
        {{"change", info.id}, {"count", count}, {"message", info.what.in(context.language)}});
  }
  const OrderedJson result{{"file", report.source},
                           {"changes", list},
                           {"report", report_to_ordered_json(report, context.language)}};
  print_json(result.dump(-1, ' ', false, OrderedJson::error_handler_t::replace));
}

void print_fix_text(const Context& context, const Changes& changes, const Report& report) {
  print_line(context, say("Wrote {}", "已写入 {}", report.source));
  for (const auto& [change, count] : changes.counts()) {
    const Text times = count == 1 ? Text{} : say(" ({})", "（{} 处）", count);
    print_line(context, say("  {}{}", "  {}{}", info_of(change).what, times));
  }
  std::cout << '\n';
  if (!report.findings.empty()) {
    print_line(context, {"What fix cannot mend is listed below.", "无法自动修复的问题列在下方。"});
    std::cout << '\n';
  }
  print_report(context, report);
}

int fix(const Context& context, const FixValues& values) {
  const TimedRequest request = values.arguments.setup(context).start(values.input);
  const FixResult result =
      fix_for_phira({.input = request.get(), .output = output_path(values.output)});
  if (!result.is_written) return report_errors(context, result.inspection, values.input);
  const Report report =
      make_report(result.inspection, {.target_phira = true, .source = values.output});
  if (context.wants_json()) {
    print_fix_json(context, result.changes, report);
  } else {
    print_fix_text(context, result.changes, report);
  }
  return exit_status_of(report);
}

}  // namespace

Command fix_command() {
  const auto values = std::make_shared<FixValues>();
  Command command{
      .name = "fix",
      .summary = {"Write a copy of a package that plays in Phira as it does in RPE.",
                  "生成谱面包的副本，使它在 Phira 中的效果与 RPE 一致。"},
      .details = {"IN is never changed. A bare chart gives a bare chart.\n"
                  "The exit status is 1 if IN has errors, or if something that cannot be mended,\n"
                  "such as a missing file, still breaks Phira.",
                  "IN 不会被修改。输入单个谱面文件时，输出也是单个谱面文件。\n"
                  "若 IN 有错误，或仍有无法修复的问题（如缺少文件）会让 Phira 出错，退出码为 1。"},
      .examples = {"chartctl fix test.pez -o phira.pez --target phira"},
      .arguments = {chart_argument("IN", &values->input),
                    output_argument(&values->output),
                    {.flags = {"--target"},
                     .value = "PLAYER",
                     .help = {"The player to mend it for.", "要适配的播放器。"},
                     .target = &values->target,
                     .choices = {"phira"}}},
      .run = run_with(values, fix)};
  values->arguments.add_to(command);
  return command;
}

}  // namespace chartd::cli
