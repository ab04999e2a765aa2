#include <tl/expected.hpp>

#include <algorithm>
#include <atomic>
#include <iostream>
#include <mutex>
#include <thread>

#include "client/cli/check_arguments.hpp"
#include "client/cli/commands.hpp"
#include "client/cli/report_output.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/text.hpp"
#include "common/base/user_error.hpp"
#include "common/check/report.hpp"
#include "common/check/text_positions.hpp"

namespace chartd::cli {
namespace {

struct CheckValues {
  std::vector<std::string> files;
  bool strict = false;
  bool deep = false;
  std::string target;
  std::vector<std::string> ignore;
  std::optional<std::int64_t> jobs;
  CheckArguments arguments;
};

/// A file's report, or why it could not be opened.
using CheckResult = tl::expected<Report, Text>;

CheckResult check_file(const std::string& file, const CheckSetup& setup, ReportOptions options,
                       const Context& context) try {
  options.source = file;
  Report report = make_report(inspect(setup.start(file).get()), options);
  if (context.format == "sarif") add_text_positions(report, setup.request.settings.limits);
  return report;
} catch (const std::exception& error) {
  return tl::unexpected(describe(error));
}

/// Prints results in the order of the files, each as soon as those before it are there.
class ResultPrinter {
 public:
  ResultPrinter(const Context& context, std::size_t files)
      : context_(context),
        bar_(context.translated({"Checking", "正在检查"}), ProgressBar::Unit::items),
        waiting_(files) {}

  /// Safe on any thread.
  void take(std::size_t index, CheckResult result) {
    const std::lock_guard lock(mutex_);
    waiting_[index] = std::move(result);
    for (; printed_ < waiting_.size(); ++printed_) {
      std::optional<CheckResult>& next = waiting_[printed_];
      if (!next) break;
      bar_.clear();
      print(*next);
      next.reset();
    }
    bar_.update(++done_, waiting_.size());
  }

  /// Call it once every result is taken. Returns the exit status.
  int finish() {
    bar_.clear();
    if (context_.format == "sarif") print_json(report_sarif(reports_, context_.language));
    if (context_.format == "html" && !reports_.empty())
      std::cout << report_html(reports_, context_.language);
    if (context_.format == "text" && waiting_.size() > 1) {
      const Text unopened =
          unopened_ == 0 ? Text{} : say(", {} could not be opened", "，{} 个无法打开", unopened_);
      std::cout << '\n';
      print_line(context_,
                 say("{} files: {} passed, {} failed{}", "共 {} 个文件：{} 个通过，{} 个未通过{}",
                     waiting_.size(), passed_, failed_, unopened));
    }
    if (unopened_ > 0) return kCouldNotRun;
    return failed_ > 0 ? kFoundErrors : kSuccess;
  }

 private:
  void print(const CheckResult& result) {
    if (!result) {
      ++unopened_;
      print_error(context_, result.error());
      return;
    }
    if (result->ok) {
      ++passed_;
    } else {
      ++failed_;
    }
    if (context_.format == "sarif" || context_.format == "html") {
      reports_.push_back(*result);
      return;
    }
    if (context_.format == "text" && printed_ > 0) std::cout << '\n';
    print_report(context_, *result);
    std::cout.flush();
  }

  const Context& context_;
  std::mutex mutex_;
  ProgressBar bar_;
  std::vector<std::optional<CheckResult>> waiting_;
  std::vector<Report> reports_;  ///< for the formats that print them all as one document
  std::size_t done_ = 0;
  std::size_t printed_ = 0;
  std::size_t passed_ = 0;
  std::size_t failed_ = 0;
  std::size_t unopened_ = 0;
};

ReportOptions report_options_of(const CheckValues& values) {
  ReportOptions options{.strict = values.strict, .target_phira = values.target == "phira"};
  for (const std::string& list : values.ignore) {
    for (const std::string_view id : split(list, ',')) {
      if (!trim(id).empty()) options.ignore.emplace_back(trim(id));
    }
  }
  if (const auto problem = options_problem(options)) {
    throw UserError(say("--ignore: {}", "--ignore：{}", *problem));
  }
  return options;
}

int check(const Context& context, const CheckValues& values) {
  CheckSetup setup = values.arguments.setup(context);
  setup.request.is_deep = values.deep;
  const ReportOptions options = report_options_of(values);
  if (values.jobs && *values.jobs < 1) {
    throw UserError({"--jobs must be at least 1", "--jobs 不能小于 1"});
  }
  const std::int64_t jobs = std::min<std::int64_t>(
      values.jobs.value_or(std::thread::hardware_concurrency()), std::ssize(values.files));
  ResultPrinter printer(context, values.files.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < values.files.size(); index = next++) {
      printer.take(index, check_file(values.files[index], setup, options, context));
    }
  };
  {
    std::vector<std::jthread> others;
    for (std::int64_t job = 1; job < jobs; ++job) others.emplace_back(work);
    work();
  }
  return printer.finish();
}

}  // namespace

Command check_command() {
  const auto values = std::make_shared<CheckValues>();
  Command command{
      .name = "check",
      .summary = {"Validate packages, chart folders or bare charts, with no server.",
                  "检查谱面包、谱面文件夹或单个谱面文件，无需服务器。"},
      .examples =
          {"chartctl check test.pez --target phira",
           "chartctl check test.pez --deep --format html > report.html",
           "chartctl check a.pez b.pez --strict --ignore music-mp3,note-overlap --format sarif"},
      .arguments =
          {{.value = "FILE",
            .help = {"A .pez or .zip, a chart's folder, or a chart in JSON or PEC.",
                     ".pez 或 .zip 谱面包、谱面文件夹，或 JSON、PEC 谱面文件。"},
            .target = &values->files,
            .is_required = true,
            .is_path = true},
           {.flags = {"--strict"},
            .help = {"Fail on warnings too.", "有警告也算不通过。"},
            .target = &values->strict},
           {.flags = {"--deep"},
            .help = {"Also decode the music and pictures, and hold the notes against the music.",
                     "同时解码音乐和图片，并检查音符是否与音乐对齐。"},
            .target = &values->deep},
           {.flags = {"--target"},
            .value = "PLAYER",
            .help = {"Make errors of the findings that break this player.",
                     "把会让该播放器出错的问题视为错误。"},
            .target = &values->target,
            .choices = {"phira"}},
           {.flags = {"--ignore"},
            .value = "RULE,RULE",
            .help = {"Leave out these warnings and hints.", "忽略这些警告和提示。"},
            .target = &values->ignore},
           {.flags = {"-j", "--jobs"},
            .value = "N",
            .help = {"How many files to check at once; by default one for each core.",
                     "同时检查的文件数；默认每个核心一个。"},
            .target = &values->jobs}},
      .run = run_with(values, check)};
  values->arguments.add_to(command);
  return command;
}

}  // namespace chartd::cli
