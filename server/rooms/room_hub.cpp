#include "server/rooms/room_hub.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace chartd::server {
namespace {

using namespace std::chrono_literals;

/// After a crash, a room that was running comes back at most this far behind.
constexpr Micros kSaveWhileRunning = 5s;

std::optional<std::string> id_of(const std::optional<RoomChart>& chart) {
  return chart ? std::optional(chart->id) : std::nullopt;
}

}  // namespace

Result<> check_room_name(std::string_view name) {
  const auto is_allowed = [](unsigned char c) { return std::isalnum(c) || c == '-' || c == '_'; };
  if (!name.empty() && name.size() <= 40 && std::ranges::all_of(name, is_allowed)) return {};
  return refuse(400, "bad-room-name", "A room's name is 1 to 40 of A-Z, a-z, 0-9, - and _.");
}

RoomHub::RoomHub(const RoomLimits& limits, std::string epoch, Storage storage,
                 const std::vector<SavedRoom>& saved, std::optional<RoomChart> current)
    : limits_(limits),
      epoch_(std::move(epoch)),
      storage_(std::move(storage)),
      current_(std::move(current)) {
  for (const auto& [record, loaded] : saved) {
    Room& room = open(record, loaded).channel->room();
    if (room.options.chart == kCurrentChart) room.offer_chart(current_, {});
  }
  if (!entries_.contains(kMainRoom)) save(open({kMainRoom}, current_), {});
}

RoomHub::Entry& RoomHub::open(const RoomRecord& record, std::optional<RoomChart> chart) {
  Room room(record, std::move(chart), epoch_, limits_);
  return entries_[record.name] = {std::make_shared<RoomChannel>(std::move(room), limits_), 0,
                                  record.position};
}

Result<std::shared_ptr<RoomChannel>> RoomHub::find(const std::string& name) const {
  const auto entry = entries_.find(name);
  if (entry != entries_.end()) return entry->second.channel;
  return refuse(404, "room-not-found",
                "There is no such room. The host makes one with: chartctl room create --room NAME");
}

std::vector<const Room*> RoomHub::rooms() const {
  std::vector<const Room*> all;
  all.reserve(entries_.size());
  for (const auto& [name, entry] : entries_) all.push_back(&entry.channel->room());
  return all;
}

Result<bool> RoomHub::configure(const std::string& name, const RoomChange& change, ServerTime now) {
  if (const Result<> valid = check_room_name(name); !valid) return tl::unexpected(valid.error());
  const bool is_new = !entries_.contains(name);
  if (is_new && std::ssize(entries_) >= limits_.max_rooms) {
    return refuse(429, "too-many-rooms",
                  fmt::format("There are {} rooms (the setting max_rooms). Remove one first.",
                              entries_.size()));
  }
  const bool follows = !change.chart || change.chart->choice == kCurrentChart;
  const std::optional<RoomChart> chart = follows ? current_ : change.chart->stored;
  Entry& entry = is_new ? open({name}, chart) : entries_.at(name);
  Room& room = entry.channel->room();
  room.options.locked = change.locked.value_or(room.options.locked);
  room.options.reload = change.reload.value_or(room.options.reload);
  if (change.chart) {
    room.options.chart = change.chart->choice;
    room.load_chart(chart, now);
  }
  entry.channel->publish(now);
  save(entry, now);
  return is_new;
}

Result<> RoomHub::remove(const std::string& name, ServerTime now) {
  const auto channel = find(name);
  if (!channel) return tl::unexpected(channel.error());
  if (name == kMainRoom) return refuse(400, "room-permanent", "The room main cannot be removed.");
  (*channel)->close_all(ApiError{404, "room-not-found", "The host has removed this room."}, now);
  entries_.erase(name);
  storage_.erase(name);
  return {};
}

void RoomHub::library_changed(std::optional<RoomChart> current,
                              const std::vector<std::string>& removed, ServerTime now) {
  const bool has_new_current = id_of(current) != id_of(current_);
  current_ = std::move(current);
  for (auto& [name, entry] : entries_) {
    Room& room = entry.channel->room();
    if (has_new_current && room.options.chart == kCurrentChart) room.offer_chart(current_, now);
    for (const std::string& id : removed) room.forget_chart(id, now);
    entry.channel->publish(now);
    if (entry.saved_sequence != room.timeline().sequence) save(entry, now);
  }
  announce_library();
}

void RoomHub::announce_library() {
  for (auto& [name, entry] : entries_) entry.channel->broadcast(LibraryChanged{id_of(current_)});
}

void RoomHub::tick(ServerTime now) {
  for (auto& [name, entry] : entries_) {
    entry.channel->tick(now);
    const Room& room = entry.channel->room();
    if (entry.saved_sequence != room.timeline().sequence ||
        (now - entry.saved_at >= kSaveWhileRunning &&
         room.record(now).position != entry.saved_position)) {
      save(entry, now);
    }
  }
}

void RoomHub::save(Entry& entry, ServerTime now) {
  const RoomRecord record = entry.channel->room().record(now);
  entry.saved_sequence = entry.channel->room().timeline().sequence;
  entry.saved_position = record.position;
  entry.saved_at = now;
  storage_.save(record);
}

void RoomHub::close(ServerTime now) {
  for (auto& [name, entry] : entries_) {
    save(entry, now);
    entry.channel->close_all(Closing{}, now);
  }
}

}  // namespace chartd::server
