#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/protocol/errors.hpp"
#include "common/protocol/messages.hpp"

namespace chartd::server {

/// Who is in a room, and how each is doing. `chart` is always the room's chart.
class MemberList {
 public:
  using ChartId = std::optional<std::string>;

  static constexpr std::size_t kRejoinKeyBytes = 16;

  explicit MemberList(std::size_t capacity) : capacity_(capacity) {}

  /// Adds the member, or takes back the one of the hello's key. The id follows from the key, so
  /// it outlives a restart with nothing stored. A key that is not one of ours gets `fresh_key`.
  Outcome<Welcome> join(const Hello& hello, bool is_host, const std::string& fresh_key);

  /// Returns whether more than the figures of sync and score have changed.
  bool update(const std::string& id, const Status& status, const ChartId& chart);

  /// The member stays listed as away for ten minutes.
  void disconnect(const std::string& id, ServerTime now);
  void remove(const std::string& id);
  /// Returns whether anyone has left.
  bool expire(ServerTime now);

  std::string name_of(const std::string& id) const;
  std::size_t size() const { return entries_.size(); }
  std::vector<Member> list(const ChartId& chart, std::size_t most) const;

  /// Whether there is a player who is not away, and all such have the chart ready.
  bool are_players_ready(const ChartId& chart) const;
  bool is_anyone_playing() const;

  /// How far ahead a command is dated, so that it reaches the slowest member in time.
  Micros lead() const;

 private:
  struct Entry {
    Member member;
    ServerTime left_at{};
  };
  std::vector<Entry>::iterator find(const std::string& id);
  bool make_space();

  std::size_t capacity_;
  std::vector<Entry> entries_;
  int joins_ = 0;
};

}  // namespace chartd::server
