#include <fmt/core.h>

#include <cmath>
#include <iostream>
#include <list>
#include <thread>

#include "client/cli/bot.hpp"
#include "client/cli/commands.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/json_fields.hpp"
#include "common/system/machine.hpp"
#include "common/time/percentile.hpp"

namespace chartd::cli {
namespace {

using namespace std::chrono_literals;

constexpr Micros kFrame{16'667};
constexpr std::int64_t kMostBots = 4000;
/// Joining all at once would fill the network with bursts of probes, as no real group does.
constexpr int kJoinsPerFrame = 4;
/// The figures are of the latest samples, so that a long run needs no more memory.
constexpr std::size_t kSamplesKept = 200'000;

struct BotValues {
  std::optional<std::int64_t> count = 10;
  std::optional<double> seconds;
};

class Swarm {
 public:
  Swarm(const Context& context, std::int64_t count) : context_(context), count_(count) {
    join_one();
    bots_.front().session().wait_until_synced(3s);
  }

  void play_frame() {
    for (int i = 0; i < kJoinsPerFrame && std::ssize(bots_) < count_; ++i) join_one();
    for (Bot& bot : bots_) bot.play_frame(downloads_, record_);
  }

  /// All bots read one local clock, so where their offsets differ, that is their error.
  void sample() {
    record_.offsets_us.clear();
    in_sync_ = std::ranges::count_if(bots_, [this](const Bot& bot) { return bot.sample(record_); });
    const double middle = percentile(record_.offsets_us, 50);
    for (const double offset : record_.offsets_us)
      deviations_us_.push_back(std::abs(offset - middle));
    offsets_us_.insert(offsets_us_.end(), record_.offsets_us.begin(), record_.offsets_us.end());
    for (auto* samples :
         {&offsets_us_, &deviations_us_, &record_.error_bounds_us, &record_.round_trips_us}) {
      if (samples->size() > kSamplesKept)
        samples->erase(samples->begin(), samples->end() - kSamplesKept);
    }
  }

  std::int64_t in_sync() const { return in_sync_; }

  Json summary() const {
    const auto spread = [](const std::vector<double>& samples) {
      return Json{{"median", percentile(samples, 50)}, {"p99", percentile(samples, 99)}};
    };
    return {{"bots", count_},
            {"in_sync", in_sync_},
            {"tables", record_.tables},
            {"steps", record_.steps},
            {"notes", record_.notes},
            {"changes", record_.changes},
            {"late_changes", record_.late_changes},
            {"rtt_us", spread(record_.round_trips_us)},
            {"error_bound_us", spread(record_.error_bounds_us)},
            {"disagreement_us", spread(deviations_us_)},
            {"offset_us",
             {{"low", percentile(offsets_us_, 0.5)}, {"high", percentile(offsets_us_, 99.5)}}}};
  }

 private:
  void join_one() {
    bots_.emplace_back(context_.server,
                       client::JoinOptions{.room = context_.room,
                                           .name = fmt::format("Bot {}", bots_.size() + 1),
                                           .network = network_});
  }

  const Context& context_;
  std::int64_t count_;
  std::shared_ptr<client::Network> network_ = client::make_network();
  std::list<Bot> bots_;
  BotRecord record_;
  std::vector<double> offsets_us_;
  std::vector<double> deviations_us_;
  std::int64_t in_sync_ = 0;
  int downloads_ = 0;
};

std::string swarm_text(const Json& summary) {
  const auto count = [&](const char* key) { return summary.at(key).get<std::int64_t>(); };
  std::vector<std::vector<std::string>> rows{{"", "MEDIAN", "99TH PERCENTILE"}};
  for (const auto& [label, key] : {std::pair{"Round trip", "rtt_us"},
                                   {"Clock error bound", "error_bound_us"},
                                   {"Clock disagreement", "disagreement_us"}}) {
    rows.push_back({label,
                    fmt::format("{:.3f} ms", summary.at(key).at("median").get<double>() / 1000),
                    fmt::format("{:.3f} ms", summary.at(key).at("p99").get<double>() / 1000)});
  }
  return fmt::format(
      "{} of {} bots are in sync. They loaded {} tables, ran {} steps and passed {} notes.\n"
      "{} of {} changes arrived too late.\n\n{}",
      count("in_sync"), count("bots"), count("tables"), count("steps"), count("notes"),
      count("late_changes"), count("changes"), format_table(rows));
}

int run_bots(const Context& context, const BotValues& values) {
  if (*values.count < 1 || *values.count > kMostBots) {
    throw std::runtime_error(fmt::format("-n must be from 1 to {}", kMostBots));
  }
  if (values.seconds && !(*values.seconds > 0))
    throw std::runtime_error("--seconds must be above 0");
  allow_many_descriptors();
  Swarm swarm(context, *values.count);
  catch_interrupts();
  ProgressBar bar("In sync (Ctrl+C ends)", ProgressBar::Unit::items);
  const LocalTime began = local_now();
  LocalTime next_sample = began;
  for (LocalTime now = began; !was_interrupted(); now = local_now()) {
    if (values.seconds && to_seconds(now - began) >= *values.seconds) break;
    swarm.play_frame();
    if (now >= next_sample) {
      next_sample = now + 1s;
      swarm.sample();
      bar.update(swarm.in_sync(), *values.count);
    }
    std::this_thread::sleep_for(now + kFrame - local_now());
  }
  bar.clear();
  swarm.sample();
  if (context.wants_json()) {
    print_json(dump(swarm.summary()));
  } else {
    std::cout << swarm_text(swarm.summary());
  }
  return swarm.in_sync() == *values.count ? kSuccess : kFoundErrors;
}

}  // namespace

Command bots_command() {
  const auto values = std::make_shared<BotValues>();
  return {"bots",
          "Join headless players to a room, to try a network or a server.",
          "Each downloads the floor table and steps it in lockstep. The exit status is 1 if some\n"
          "are out of sync at the end.\n\nExample: chartctl bots -n 20 --seconds 30",
          {{"-n,--count N", "How many; by default 10.", &values->count},
           {"--seconds N", "How long to run; by default until interrupted.", &values->seconds}},
          run_with(values, run_bots)};
}

}  // namespace chartd::cli
