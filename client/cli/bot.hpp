#pragma once

#include <future>
#include <mutex>
#include <optional>
#include <vector>

#include "client/lib/client.hpp"
#include "client/lib/room_session.hpp"

namespace chartd::cli {

/// What bots have seen.
struct BotRecord {
  std::int64_t changes = 0;       ///< segments published after joining
  std::int64_t late_changes = 0;  ///< those that arrived after their time
  std::int64_t tables = 0;
  std::int64_t steps = 0;
  std::int64_t notes = 0;  ///< those that a step has carried across their line
  std::vector<double> error_bounds_us;
  std::vector<double> round_trips_us;
  std::vector<double> offsets_us;  ///< server − local, as estimated
};

/// A headless player: it downloads the room's floor table, and steps it on the fixed step.
/// Call its methods on one thread.
class Bot {
 public:
  Bot(const client::Endpoint& server, client::JoinOptions options);

  /// Runs one frame. `downloads` counts those under way among all bots.
  void play_frame(int& downloads, BotRecord& record);
  /// Adds its present figures of sync. False if it is not connected and in sync.
  bool sample(BotRecord& record) const;

  client::RoomSession& session() { return session_; }

 private:
  struct LoadedChart {
    std::string id;
    FloorTable table;
    double offset_seconds = 0;
    std::vector<double> note_times;  ///< sorted, in chart seconds
  };
  struct Arrival {
    ServerTime due;
    LocalTime arrived;
  };

  static LoadedChart download(const client::Client& client, const std::string& id);
  client::JoinOptions noting_arrivals(client::JoinOptions options);
  /// Runs on the session's thread.
  void note_arrival(const Timeline& timeline, LocalTime arrived);
  void count_arrivals(const client::Moment& moment, BotRecord& record);
  void keep_chart_loaded(const client::Moment& moment, int& downloads, BotRecord& record);
  void run_step(const LoadedChart& chart, std::int64_t step, BotRecord& record);

  client::Client client_;
  std::optional<client::Moment> moment_;
  std::optional<LoadedChart> chart_;
  std::future<LoadedChart> download_;
  LocalTime next_try_{};
  std::vector<double> floors_;  ///< of each line, at the last step
  MemberState reported_ = MemberState::loading;

  std::mutex arrivals_mutex_;
  std::vector<Arrival> arrivals_;
  std::string seen_epoch_;
  ServerTime seen_until_{};

  client::RoomSession session_;  ///< last, because its thread uses the other members
};

}  // namespace chartd::cli
