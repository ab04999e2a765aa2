#include "server/rooms/room_hub.hpp"

#include <algorithm>
#include <cctype>

namespace chartd::server {
namespace {

using namespace std::chrono_literals;

/// After a crash, a room that was running comes back at most this far behind.
constexpr Micros kSaveWhileRunning = 5s;
constexpr std::size_t kLongestRoomName = 40;

std::optional<std::string> id_of(const std::optional<RoomChart>& chart) {
  return chart ? std::optional(chart->id) : std::nullopt;
}

}  // namespace

Outcome<> check_room_name(std::string_view name) {
  const auto is_allowed = [](unsigned char c) { return std::isalnum(c) || c == '-' || c == '_'; };
  if (!name.empty() && name.size() <= kLongestRoomName && std::ranges::all_of(name, is_allowed))
    return {};
  return fail(
      ErrorCode::bad_room_name,
      say("A room's name is 1 to {} of A-Z, a-z, 0-9, - and _.",
          "房间名由 1 到 {} 个字符组成，只能使用 A-Z、a-z、0-9、- 和 _。", kLongestRoomName));
}

RoomHub::RoomHub(const RoomLimits& limits, std::string epoch, Storage storage,
                 const std::vector<SavedRoom>& saved, std::optional<RoomChart> current)
    : limits_(limits),
      epoch_(std::move(epoch)),
      storage_(std::move(storage)),
      current_(std::move(current)) {
  for (const auto& [record, loaded] : saved) {
    Room& room = open(record, loaded).channel->room();
    if (takes_current(room.options)) room.offer_chart(current_, {});
  }
  if (!entries_.contains(kMainRoom)) save(open({.name = kMainRoom}, current_), {});
}

// A locked room takes only what the host has chosen. So it also keeps its chart when the host
// removes a guest's upload, which leaves no chart current.
bool RoomHub::takes_current(const RoomOptions& options) const {
  const bool is_hosts_choice = current_ && !current_->is_from_guest;
  return options.chart == kCurrentChart && (!options.locked || is_hosts_choice);
}

RoomHub::Entry& RoomHub::open(const RoomRecord& record, std::optional<RoomChart> chart) {
  Room room(record, std::move(chart), epoch_, limits_);
  Entry& entry = entries_[record.name];
  entry.channel = std::make_shared<RoomChannel>(std::move(room), limits_);
  entry.saved_position = record.position;
  return entry;
}

Outcome<std::shared_ptr<RoomChannel>> RoomHub::find(const std::string& name) const {
  const auto entry = entries_.find(name);
  if (entry != entries_.end()) return entry->second.channel;
  return fail(ErrorCode::room_not_found,
              {"There is no such room. The host makes one with: chartctl room create --room NAME",
               "没有这个房间。主机可以这样创建：chartctl room create --room 名称"});
}

std::vector<const Room*> RoomHub::rooms() const {
  std::vector<const Room*> all;
  all.reserve(entries_.size());
  for (const auto& [name, entry] : entries_) all.push_back(&entry.channel->room());
  return all;
}

std::optional<RoomChart> RoomHub::chart_after(const RoomChange& change) const {
  const bool follows = !change.chart || change.chart->choice == kCurrentChart;
  return follows ? current_ : change.chart->stored;
}

Outcome<RoomRecord> RoomHub::record_after(const std::string& name, const RoomChange& change,
                                          ServerTime now) const {
  if (const Outcome<> valid = check_room_name(name); !valid) return tl::unexpected(valid.error());
  const bool is_new = !entries_.contains(name);
  if (is_new && std::ssize(entries_) >= limits_.max_rooms) {
    return fail(ErrorCode::too_many_rooms,
                say("There are {} rooms (the setting max_rooms). Remove one first.",
                    "已有 {} 个房间（设置项 max_rooms）。请先删除一个。", entries_.size()));
  }
  RoomRecord record =
      is_new ? RoomRecord{.name = name} : entries_.at(name).channel->room().record(now);
  record.options.locked = change.locked.value_or(record.options.locked);
  record.options.reload = change.reload.value_or(record.options.reload);
  record.options.sound = change.sound.value_or(record.options.sound);
  if (change.chart) record.options.chart = change.chart->choice;
  if (change.chart || is_new) record.loaded_chart = id_of(chart_after(change));
  return record;
}

Outcome<bool> RoomHub::configure(const std::string& name, const RoomChange& change,
                                 ServerTime now) {
  const Outcome<RoomRecord> record = record_after(name, change, now);
  if (!record) return tl::unexpected(record.error());
  const bool is_new = !entries_.contains(name);
  const std::optional<RoomChart> chart = chart_after(change);
  Entry& entry = is_new ? open({.name = name}, chart) : entries_.at(name);
  Room& room = entry.channel->room();
  const bool took_current = takes_current(room.options);
  room.options = record->options;
  if (change.chart) {
    room.load_chart(chart, now);
  } else if (!took_current && takes_current(room.options)) {
    room.offer_chart(current_, now);
  }
  entry.channel->publish(now);
  save(entry, now);
  return is_new;
}

Outcome<> RoomHub::check_removal(const std::string& name) const {
  if (const auto channel = find(name); !channel) return tl::unexpected(channel.error());
  if (name == kMainRoom) {
    return fail(ErrorCode::room_permanent,
                {"The room main cannot be removed.", "不能删除 main 房间。"});
  }
  return {};
}

Outcome<> RoomHub::remove(const std::string& name, ServerTime now) {
  if (Outcome<> allowed = check_removal(name); !allowed) return allowed;
  entries_.at(name).channel->close_all(
      Failure{.code = ErrorCode::room_not_found,
              .message = {"The host has removed this room.", "主机已删除此房间。"}},
      now);
  entries_.erase(name);
  storage_.erase(name);
  return {};
}

void RoomHub::library_changed(std::optional<RoomChart> current,
                              const std::vector<std::string>& removed, ServerTime now) {
  const bool is_now_hosts_choice =
      current && current_ && current_->is_from_guest && !current->is_from_guest;
  const bool has_new_current = id_of(current) != id_of(current_) || is_now_hosts_choice;
  current_ = std::move(current);
  for (auto& [name, entry] : entries_) {
    Room& room = entry.channel->room();
    if (has_new_current && takes_current(room.options)) room.offer_chart(current_, now);
    for (const std::string& id : removed) room.forget_chart(id, now);
    entry.channel->publish(now);
    if (entry.saved_sequence != room.timeline().sequence) save(entry, now);
  }
  announce_library();
}

void RoomHub::announce_library() {
  for (auto& [name, entry] : entries_)
    entry.channel->broadcast(LibraryChanged{.current = id_of(current_)});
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
