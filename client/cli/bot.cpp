#include "client/cli/bot.hpp"

#include <algorithm>
#include <utility>

namespace chartd::cli {
namespace {

using namespace std::chrono_literals;

/// At one time, among all bots.
constexpr int kMostDownloads = 8;
constexpr Micros kDownloadRetryDelay = 1s;
constexpr double kStepsPerSecond = 60;

}  // namespace

Bot::Bot(const client::Endpoint& server, client::JoinOptions options)
    : client_(server), session_(server, noting_arrivals(std::move(options))) {}

client::JoinOptions Bot::noting_arrivals(client::JoinOptions options) {
  options.on_timeline = [this](const Timeline& timeline, LocalTime arrived) {
    note_arrival(timeline, arrived);
  };
  return options;
}

Bot::LoadedChart Bot::download(const client::Client& client, const std::string& id) {
  LoadedChart chart{
      .id = id, .table = client.floor_table(id), .offset_seconds = client.chart(id).offset_seconds};
  for (const LineTable& line : chart.table.lines) {
    chart.note_times.insert(chart.note_times.end(), line.notes.time.begin(), line.notes.time.end());
  }
  std::ranges::sort(chart.note_times);
  return chart;
}

void Bot::note_arrival(const Timeline& timeline, LocalTime arrived) {
  const std::lock_guard lock(arrivals_mutex_);
  if (std::exchange(seen_epoch_, timeline.epoch) != timeline.epoch) {
    arrivals_.clear();
  } else {
    for (const Segment& segment : timeline.segments) {
      if (segment.at > seen_until_) arrivals_.push_back({.due = segment.at, .arrived = arrived});
    }
  }
  seen_until_ = timeline.segments.back().at;
}

void Bot::count_arrivals(const client::Moment& moment, BotRecord& record) {
  const std::lock_guard lock(arrivals_mutex_);
  for (const Arrival& arrival : std::exchange(arrivals_, {})) {
    ++record.changes;
    if (moment.server + (arrival.arrived - moment.local) > arrival.due) ++record.late_changes;
  }
}

void Bot::keep_chart_loaded(const client::Moment& moment, int& downloads, BotRecord& record) {
  if (download_.valid() && download_.wait_for(0s) == std::future_status::ready) {
    --downloads;
    try {
      chart_ = download_.get();
      ++record.tables;
    } catch (const client::Error&) {
      next_try_ = moment.local + kDownloadRetryDelay;
    }
  }
  if (chart_ && chart_->id != moment.chart) {
    chart_.reset();
    reported_ = MemberState::loading;
  }
  if (!chart_ && moment.chart && !download_.valid() && downloads < kMostDownloads &&
      moment.local >= next_try_) {
    ++downloads;
    download_ = std::async(std::launch::async, download, client_, *moment.chart);
  }
}

void Bot::run_step(const LoadedChart& chart, std::int64_t step, BotRecord& record) {
  const auto time_of = [&](std::int64_t n) {
    return static_cast<double>(n) / kStepsPerSecond - chart.offset_seconds;
  };
  floors_.clear();
  for (const LineTable& line : chart.table.lines) floors_.push_back(line.floor.at(time_of(step)));
  record.notes += std::ranges::upper_bound(chart.note_times, time_of(step)) -
                  std::ranges::upper_bound(chart.note_times, time_of(step - 1));
  ++record.steps;
}

void Bot::play_frame(int& downloads, BotRecord& record) {
  moment_ = session_.frame();
  if (!moment_) return;
  count_arrivals(*moment_, record);
  keep_chart_loaded(*moment_, downloads, record);
  if (moment_->chart && !chart_) return;
  const Frame& frame = moment_->frame;
  const MemberState state = frame.paused ? MemberState::ready : MemberState::playing;
  if (std::exchange(reported_, state) != state)
    session_.report({.state = state, .chart = moment_->chart});
  for (int behind = frame.steps_due - 1; chart_ && behind >= 0; --behind) {
    run_step(*chart_, frame.step - behind, record);
  }
}

bool Bot::sample(BotRecord& record) const {
  const client::RoomState state = session_.state();
  if (!moment_ || !state.connected || !state.synced) return false;
  record.error_bounds_us.push_back(static_cast<double>(moment_->error_bound.count()));
  record.round_trips_us.push_back(static_cast<double>(state.round_trip.count()));
  record.offsets_us.push_back(static_cast<double>(to_us(moment_->server) - to_us(moment_->local)));
  return true;
}

}  // namespace chartd::cli
