#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "server/rooms/room_channel.hpp"

namespace chartd::server {

Outcome<> check_room_name(std::string_view name);

/// What the host asks of a room. What is left out stays.
struct RoomChange {
  struct Chart {
    std::optional<std::string> choice;  ///< as in RoomOptions
    std::optional<RoomChart> stored;    ///< the chart itself, where the choice is an id
  };
  std::optional<Chart> chart;
  std::optional<bool> locked;
  std::optional<ReloadPolicy> reload;
  std::optional<SoundPolicy> sound;
};

/// All rooms, by name. Once the server runs, it is for the rooms' strand alone.
class RoomHub {
 public:
  /// Neither call may block.
  struct Storage {
    std::function<void(const RoomRecord&)> save;
    std::function<void(const std::string& name)> erase;
  };
  struct SavedRoom {
    RoomRecord record;
    std::optional<RoomChart> loaded;
  };

  RoomHub(const RoomLimits& limits, std::string epoch, Storage storage,
          const std::vector<SavedRoom>& saved, std::optional<RoomChart> current);

  Outcome<std::shared_ptr<RoomChannel>> find(const std::string& name) const;
  /// By name.
  std::vector<const Room*> rooms() const;

  /// What configure() would make of the room, and whether remove() would work. With these, a change
  /// can be stored before it is made.
  Outcome<RoomRecord> record_after(const std::string& name, const RoomChange& change,
                                   ServerTime now) const;
  Outcome<> check_removal(const std::string& name) const;

  /// Returns whether the room is new.
  Outcome<bool> configure(const std::string& name, const RoomChange& change, ServerTime now);
  Outcome<> remove(const std::string& name, ServerTime now);

  /// Call after each change of the library, with the charts that have left it.
  void library_changed(std::optional<RoomChart> current, const std::vector<std::string>& removed,
                       ServerTime now);

  /// Tells all clients that the library, or one of its sources, is worth reading again.
  void announce_library();

  static constexpr Micros kTickInterval{50'000};
  /// Call it at each kTickInterval.
  void tick(ServerTime now);
  /// Saves the rooms, and tells their clients that the server stops.
  void close(ServerTime now);

 private:
  struct Entry {
    std::shared_ptr<RoomChannel> channel;
    std::int64_t saved_sequence = 0;
    double saved_position = 0;
    ServerTime saved_at{};
  };

  std::optional<RoomChart> chart_after(const RoomChange& change) const;
  bool takes_current(const RoomOptions& options) const;
  Entry& open(const RoomRecord& record, std::optional<RoomChart> chart);
  void save(Entry& entry, ServerTime now);

  RoomLimits limits_;
  std::string epoch_;
  Storage storage_;
  std::optional<RoomChart> current_;
  std::map<std::string, Entry> entries_;
};

}  // namespace chartd::server
