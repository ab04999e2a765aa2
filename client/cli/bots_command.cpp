#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <list>
#include <thread>
#include <utility>

#include "client/cli/bot.hpp"
#include "client/cli/commands.hpp"
#include "client/cli/find_server.hpp"
#include "client/cli/interruption.hpp"
#include "client/cli/run_time.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/json_fields.hpp"
#include "common/base/user_error.hpp"
#include "common/os/machine.hpp"
#include "common/time/local_clock.hpp"
#include "common/time/percentile.hpp"

namespace chartd::cli {
namespace {

constexpr Micros kFrameInterval{16'667};
constexpr std::chrono::seconds kSampleInterval{1};
constexpr std::chrono::seconds kFirstSyncTimeout{3};
constexpr std::int64_t kDefaultBots = 10;
constexpr std::int64_t kMostBots = 4000;
/// Joining all at once would fill the network with bursts of probes, as no real group does.
constexpr int kJoinsPerFrame = 4;
/// The figures are of the latest samples, so that a long run needs no more memory.
constexpr std::ptrdiff_t kSamplesKept = 200'000;

struct BotValues {
  std::optional<std::int64_t> count;
  RunTime run_time;
};

/// Of samples in microseconds.
struct Spread {
  explicit Spread(const std::vector<double>& samples)
      : median(percentile(samples, 50)), p99(percentile(samples, 99)) {}

  Json json() const { return {{"median", median}, {"p99", p99}}; }

  Row row(std::string label) const {
    constexpr int kDecimals = 3;
    return {std::move(label), format_milliseconds(Micros(std::llround(median)), kDecimals),
            format_milliseconds(Micros(std::llround(p99)), kDecimals)};
  }

  double median;
  double p99;
};

class Swarm {
 public:
  Swarm(client::Endpoint server, std::string room, std::int64_t count)
      : server_(std::move(server)), room_(std::move(room)), count_(count) {
    join_one();
    bots_.front().session().wait_until_synced(kFirstSyncTimeout);
  }

  void play_frame() {
    for (int i = 0; i < kJoinsPerFrame && std::ssize(bots_) < count_; ++i) join_one();
    for (Bot& bot : bots_) bot.play_frame(downloads_, record_);
  }

  /// All bots read one local clock, so where their offsets differ, that is their error.
  void sample() {
    record_.offsets_us.clear();
    in_sync_ = 0;
    for (const Bot& bot : bots_) {
      if (bot.sample(record_)) ++in_sync_;
    }
    const double median = percentile(record_.offsets_us, 50);
    for (const double offset : record_.offsets_us) {
      offsets_us_.push_back(offset);
      deviations_us_.push_back(std::abs(offset - median));
    }
    for (auto* samples :
         {&offsets_us_, &deviations_us_, &record_.error_bounds_us, &record_.round_trips_us}) {
      if (std::ssize(*samples) > kSamplesKept) {
        samples->erase(samples->begin(), samples->end() - kSamplesKept);
      }
    }
  }

  std::int64_t in_sync() const { return in_sync_; }

  Json summary_json() const {
    return {{"bots", count_},
            {"in_sync", in_sync_},
            {"tables", record_.tables},
            {"steps", record_.steps},
            {"notes", record_.notes},
            {"changes", record_.changes},
            {"late_changes", record_.late_changes},
            {"rtt_us", Spread(record_.round_trips_us).json()},
            {"error_bound_us", Spread(record_.error_bounds_us).json()},
            {"disagreement_us", Spread(deviations_us_).json()},
            {"offset_us",
             {{"low", percentile(offsets_us_, 0.5)}, {"high", percentile(offsets_us_, 99.5)}}}};
  }

  std::string summary_text(const Context& context) const {
    const std::string table = format_table(
        {heading_row({{"", ""}, {"MEDIAN", "中位数"}, {"99TH PERCENTILE", "第 99 百分位"}},
                     context.language),
         Spread(record_.round_trips_us).row(context.translated({"Round trip", "往返时间"})),
         Spread(record_.error_bounds_us)
             .row(context.translated({"Clock error bound", "时钟误差上限"})),
         Spread(deviations_us_).row(context.translated({"Clock disagreement", "时钟之间的偏差"}))});
    const Text bots = say(
        "{0} of {1} bots are in sync. They loaded {2} tables, ran {3} steps and passed {4} notes.",
        "{1} 个机器人中有 {0} 个已同步。它们载入了 {2} 张表，运行了 {3} 步，经过了 {4} 个音符。",
        in_sync_, count_, record_.tables, record_.steps, record_.notes);
    const Text changes =
        say("{0} of {1} changes arrived too late.", "{1} 次变更中有 {0} 次到达得太晚。",
            record_.late_changes, record_.changes);
    return fmt::format("{}\n{}\n\n{}", context.translated(bots), context.translated(changes),
                       table);
  }

 private:
  void join_one() {
    bots_.emplace_back(server_, client::JoinOptions{.room = room_,
                                                    .name = fmt::format("Bot {}", bots_.size() + 1),
                                                    .network = network_});
  }

  client::Endpoint server_;
  std::string room_;
  std::int64_t count_;
  std::shared_ptr<client::Network> network_ = client::make_network();
  std::list<Bot> bots_;
  BotRecord record_;
  std::vector<double> offsets_us_;
  std::vector<double> deviations_us_;
  std::int64_t in_sync_ = 0;
  int downloads_ = 0;
};

int run_bots(const Context& context, const BotValues& values) {
  const std::int64_t count = values.count.value_or(kDefaultBots);
  if (count < 1 || count > kMostBots) {
    throw UserError(say("-n must be from 1 to {}", "-n 必须在 1 到 {} 之间", kMostBots));
  }
  values.run_time.throw_if_invalid();
  os::allow_many_open_files();
  Swarm swarm(find_server(context), context.room, count);
  const Interruption interruption;
  ProgressBar bar(context.translated({"In sync (Ctrl+C ends)", "已同步（按 Ctrl+C 结束）"}),
                  ProgressBar::Unit::items);
  const LocalTime began = local_now();
  LocalTime next_sample = began;
  for (LocalTime now = began; !values.run_time.is_over(now - began); now = local_now()) {
    if (interruption.has_happened()) break;
    swarm.play_frame();
    if (now >= next_sample) {
      next_sample = now + kSampleInterval;
      swarm.sample();
      bar.update(swarm.in_sync(), count);
    }
    std::this_thread::sleep_for(now + kFrameInterval - local_now());
  }
  bar.clear();
  swarm.sample();
  if (context.wants_json()) {
    print_json(dump(swarm.summary_json()));
  } else {
    std::cout << swarm.summary_text(context);
  }
  return swarm.in_sync() == count ? kSuccess : kFoundErrors;
}

}  // namespace

Command bots_command() {
  const auto values = std::make_shared<BotValues>();
  return {
      .name = "bots",
      .summary = {"Join headless players to a room, to try a network or a server.",
                  "让无界面的机器人玩家加入房间，用来测试网络或服务器。"},
      .details = {"Each downloads the floor table and steps it in lockstep.\n"
                  "The exit status is 1 if some are out of sync at the end.",
                  "每个机器人都会下载累计位移表并同步推进。\n结束时若有机器人未同步，退出码为 1。"},
      .examples = {"chartctl bots -n 20 --seconds 30"},
      .arguments = {{.flags = {"-n", "--count"},
                     .value = "N",
                     .help =
                         say("How many; by default {}.", "机器人的数量；默认为 {}。", kDefaultBots),
                     .target = &values->count},
                    values->run_time.argument()},
      .run = run_with(values, run_bots)};
}

}  // namespace chartd::cli
