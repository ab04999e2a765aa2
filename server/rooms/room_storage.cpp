#include "server/rooms/room_storage.hpp"

namespace chartd::server {
namespace {

RoomRecord record_in(const Query& row) {
  const RoomOptions options{
      .chart = row.optional_text(1),
      .locked = row.integer(2) != 0,
      .reload = parse_reload_policy(row.text(3)).value_or(ReloadPolicy::pause),
      .sound = parse_sound_policy(row.text(9)).value_or(SoundPolicy::everyone)};
  RoomRecord room{.name = row.text(0),
                  .options = options,
                  .loaded_chart = row.optional_text(4),
                  .position = row.real(5),
                  .rate = row.real(6)};
  if (!row.is_null(7)) room.loop = Loop{.start = row.real(7), .end = row.real(8)};
  return room;
}

}  // namespace

void save_room(Database& db, const RoomRecord& room) {
  const auto bound = [&](double Loop::* end) {
    return room.loop ? std::optional(*room.loop.*end) : std::nullopt;
  };
  db.run("INSERT OR REPLACE INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", room.name,
         room.options.chart, room.options.locked, to_string(room.options.reload), room.loaded_chart,
         room.position, room.rate, bound(&Loop::start), bound(&Loop::end),
         to_string(room.options.sound));
}

void erase_room(Database& db, const std::string& name) {
  db.run("DELETE FROM rooms WHERE name = ?", name);
}

std::optional<RoomChart> room_chart(const std::optional<StoredChart>& chart, bool is_from_guest) {
  if (!chart) return std::nullopt;
  return RoomChart{.id = chart->id,
                   .series = chart->series,
                   .music_seconds = chart->music_seconds,
                   .is_from_guest = is_from_guest};
}

std::vector<RoomHub::SavedRoom> saved_rooms(Store& store) {
  return store.read([](Database& db) {
    std::vector<RoomHub::SavedRoom> rooms;
    Query rows = db.query(
        "SELECT name, chart, locked, reload, loaded_chart, position, rate, loop_start, loop_end, "
        "sound FROM rooms");
    while (rows.next()) {
      const RoomRecord record = record_in(rows);
      rooms.push_back(
          {.record = record,
           .loaded = room_chart(catalogue::find(db, record.loaded_chart.value_or("")))});
    }
    return rooms;
  });
}

RoomHub::Storage room_storage(Store& store, WorkQueues& queues) {
  const auto write = [&store, &queues](std::function<void(Database&)> work) {
    queues.submit(Queue::disk,
                  [&store, work = std::move(work)](const Cancellation&) { store.write(work); });
  };
  return {
      .save =
          [write](const RoomRecord& room) { write([room](Database& db) { save_room(db, room); }); },
      .erase =
          [write](const std::string& name) {
            write([name](Database& db) { erase_room(db, name); });
          }};
}

}  // namespace chartd::server
