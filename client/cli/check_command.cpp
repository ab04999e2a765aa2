#include <algorithm>
#include <atomic>
#include <iostream>
#include <mutex>
#include <thread>

#include "client/cli/check_arguments.hpp"
#include "client/cli/commands.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/text.hpp"
#include "common/check/report.hpp"

namespace chartd::cli {
namespace {

struct CheckValues {
  std::vector<std::string> files;
  bool strict = false;
  std::string target;
  std::vector<std::string> ignore;
  std::optional<std::int64_t> jobs;
  CheckArguments arguments;
};

struct Outcome {
  int status = kCouldNotRun;
  Report report;
  std::string failure;  ///< why there is no report
};

Outcome check_file(const std::string& file, const CheckSetup& setup, ReportOptions options) try {
  options.source = file;
  const Report report = make_report(inspect(setup.start(file).get()), options);
  return {.status = report.ok ? kSuccess : kFoundErrors, .report = report};
} catch (const std::exception& error) {
  return {.status = kCouldNotRun, .failure = error.what()};
}

/// Prints outcomes in the order of the files, each as soon as those before it are there.
class Printer {
 public:
  Printer(const Context& context, std::size_t files) : context_(context), waiting_(files) {}

  void take(std::size_t index, Outcome outcome) {
    const std::lock_guard lock(mutex_);
    waiting_[index] = std::move(outcome);
    for (; printed_ < waiting_.size() && waiting_[printed_]; ++printed_) {
      bar_.clear();
      print(*waiting_[printed_]);
      waiting_[printed_].reset();
    }
    bar_.update(++done_, waiting_.size());
  }

  /// Returns the exit status.
  int finish() {
    bar_.clear();
    if (context_.format == "sarif") print_json(report_sarif(reports_, context_.language));
    if (context_.format == "text" && waiting_.size() > 1) {
      const Text unread = tally_[kCouldNotRun] == 0 ? Text{}
                                                    : say(", {} could not be opened",
                                                          "，{} 个无法打开", tally_[kCouldNotRun]);
      std::cout << say("\n{} files: {} passed, {} failed{}\n",
                       "\n共 {} 个文件：{} 个通过，{} 个未通过{}\n", waiting_.size(),
                       tally_[kSuccess], tally_[kFoundErrors], unread)
                       .in(context_.language);
    }
    return tally_[kCouldNotRun] > 0   ? kCouldNotRun
           : tally_[kFoundErrors] > 0 ? kFoundErrors
                                      : kSuccess;
  }

 private:
  void print(const Outcome& outcome) {
    ++tally_[outcome.status];
    if (outcome.status == kCouldNotRun) {
      std::cerr << "chartctl: " << printable(outcome.failure) << '\n';
    } else if (context_.format == "sarif") {
      reports_.push_back(outcome.report);
    } else if (context_.wants_json()) {
      print_json(report_json(outcome.report, context_.language));
    } else {
      std::cout << (printed_ == 0 ? "" : "\n")
                << report_text(outcome.report, {context_.language, wants_color()});
    }
    std::cout.flush();
  }

  const Context& context_;
  std::mutex mutex_;
  ProgressBar bar_{"Checking", ProgressBar::Unit::items};
  std::vector<std::optional<Outcome>> waiting_;
  std::vector<Report> reports_;
  std::size_t done_ = 0;
  std::size_t printed_ = 0;
  std::array<std::size_t, 3> tally_{};  ///< by exit status
};

ReportOptions options_of(const CheckValues& values) {
  ReportOptions options{.strict = values.strict, .target_phira = values.target == "phira"};
  for (const std::string& list : values.ignore) {
    for (const std::string_view id : split(list, ',')) {
      if (!trim(id).empty()) options.ignore.emplace_back(trim(id));
    }
  }
  if (const auto problem = options_problem(options))
    throw std::runtime_error("--ignore: " + problem->english);
  return options;
}

int check(const Context& context, const CheckValues& values) {
  const CheckSetup setup = values.arguments.setup();
  const ReportOptions options = options_of(values);
  if (values.jobs && *values.jobs < 1) throw std::runtime_error("--jobs must be at least 1");
  const std::int64_t jobs =
      std::min(values.jobs.value_or(std::thread::hardware_concurrency()), std::ssize(values.files));
  Printer printer(context, values.files.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < values.files.size(); index = next++) {
      printer.take(index, check_file(values.files[index], setup, options));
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
      "check",
      "Validate packages, chart folders or bare charts, with no server.",
      "Examples:\n"
      "  chartctl check test.pez --target phira\n"
      "  chartctl check charts/*.pez --strict --ignore music-mp3,note-overlap --format sarif",
      {{"FILE", "A .pez or .zip, a chart's folder, or a chart in JSON or PEC.", &values->files,
        true},
       {"--strict", "Fail on warnings too.", &values->strict},
       {"--target PLAYER",
        "Make errors of the findings that break this player.",
        &values->target,
        false,
        {"phira"}},
       {"--ignore RULE,RULE", "Leave out these warnings and hints.", &values->ignore},
       {"-j,--jobs N", "How many files to check at once; by default one for each core.",
        &values->jobs}},
      run_with(values, check)};
  values->arguments.add_to(command);
  return command;
}

}  // namespace chartd::cli
