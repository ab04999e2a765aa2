#include <cmath>
#include <iostream>
#include <optional>

#include "client/cli/check_arguments.hpp"
#include "client/cli/commands.hpp"
#include "client/cli/output_path.hpp"
#include "client/cli/report_output.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/json_fields.hpp"
#include "common/base/text.hpp"
#include "common/base/user_error.hpp"
#include "common/chart/timing.hpp"
#include "common/check/report.hpp"
#include "common/check/report_words.hpp"
#include "common/check/rules/timing_rules.hpp"
#include "common/derive/fix/fix.hpp"

namespace chartd::cli {
namespace {

struct FixValues {
  std::string input;
  std::string output;
  std::string target = "phira";
  std::string offset;
  CheckArguments arguments;
};

/// How much later the notes are to come.
struct OffsetShift {
  double ms = 0;
  std::optional<ReportedTiming> timing;  ///< if it was measured
};

OffsetShift measured_shift(InspectRequest request) {
  request.is_deep = true;
  const Inspection inspection = inspect(request);
  const Report report = make_report(inspection);
  if (!inspection.is_readable()) {
    throw UserError(say("--offset auto: {}", "--offset auto：{}", first_error_of(report)));
  }
  if (!inspection.timing) {
    throw UserError(
        {"--offset auto: no clear match between the notes and the music was found. check --deep "
         "may say why. Give a number of ms, or leave --offset out",
         "--offset auto：未找到音符与音乐之间明确的对应，check --deep "
         "或许能说明原因。请给出毫秒数，或去掉 --offset"});
  }
  if (is_drifting(*inspection.timing, request.settings.thresholds)) {
    throw UserError(
        {"--offset auto: the lag moves along the song, so no offset fits. check --deep names the "
         "place and the likely BPM",
         "--offset auto：偏差随曲子变化，没有合适的延迟。check --deep 会指出位置和可能的 BPM"});
  }
  return {.ms = std::round(inspection.timing->lag_ms), .timing = report.timing};
}

OffsetShift offset_shift(const FixValues& values, const CheckSetup& setup) {
  constexpr double kLargestShiftMs = 3'600'000;
  if (values.offset.empty()) return {};
  if (values.offset == "auto") return measured_shift(setup.start(values.input).get());
  const std::optional<double> ms = parse_decimal(values.offset);
  if (!ms || std::abs(*ms) > kLargestShiftMs) {
    throw UserError(say("--offset must be auto, or a number of ms within an hour, not {}",
                        "--offset 必须是 auto 或不超过一小时的毫秒数，不能是 {}",
                        quote(values.offset)));
  }
  return {.ms = std::round(*ms)};
}

void print_fix_json(const Context& context, const Changes& changes, const OffsetShift& shift,
                    const Report& report) {
  OrderedJson list = OrderedJson::array();
  for (const auto& [change, count] : changes.counts()) {
    const ChangeInfo& info = info_of(change);
    list.push_back(
        {{"change", info.id}, {"count", count}, {"message", info.what.in(context.language)}});
  }
  const OrderedJson result{
      {"file", report.source},
      {"changes", list},
      {"offset_shift_ms", shift.ms},
      {"timing", shift.timing ? to_ordered_json(*shift.timing) : OrderedJson()},
      {"report", report_to_ordered_json(report, context.language)}};
  print_json(result.dump(-1, ' ', false, OrderedJson::error_handler_t::replace));
}

void print_fix_text(const Context& context, const Changes& changes, const OffsetShift& shift,
                    const Report& report) {
  if (shift.timing) print_line(context, timing_text(shift.timing));
  if (shift.ms != 0) {
    print_line(context,
               say("The offset changes by {:+.0f} ms.", "延迟调整了 {:+.0f} 毫秒。", shift.ms));
  }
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
  const CheckSetup setup = values.arguments.setup(context);
  const OffsetShift shift = offset_shift(values, setup);
  const TimedRequest request = setup.start(values.input);
  const FixResult result = fix_for_phira({.input = request.get(),
                                          .output = output_path(values.output),
                                          .offset_shift_seconds = shift.ms / kMillisPerSecond});
  if (!result.is_written) return report_errors(context, result.inspection, values.input);
  const Report report =
      make_report(result.inspection, {.target_phira = true, .source = values.output});
  if (context.wants_json()) {
    print_fix_json(context, result.changes, shift, report);
  } else {
    print_fix_text(context, result.changes, shift, report);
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
      .examples = {"chartctl fix test.pez -o phira.pez --target phira",
                   "chartctl fix test.pez -o phira.pez --offset auto"},
      .arguments = {chart_argument("IN", &values->input),
                    output_argument(&values->output),
                    {.flags = {"--target"},
                     .value = "PLAYER",
                     .help = {"The player to mend it for.", "要适配的播放器。"},
                     .target = &values->target,
                     .choices = {"phira"}},
                    {.flags = {"--offset"},
                     .value = "auto|MS",
                     .help = {"Add MS to the offset, so that the notes come that much later; auto "
                              "measures it from the music.",
                              "把延迟增加 MS 毫秒，使音符相应推后；auto 表示根据音乐测量。"},
                     .target = &values->offset}},
      .run = run_with(values, fix)};
  values->arguments.add_to(command);
  return command;
}

}  // namespace chartd::cli
