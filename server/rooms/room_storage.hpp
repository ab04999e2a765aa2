#pragma once

#include <optional>
#include <vector>

#include "server/library/catalogue.hpp"
#include "server/library/store.hpp"
#include "server/rooms/room_hub.hpp"
#include "server/runtime/work_queues.hpp"

namespace chartd::server {

std::optional<RoomChart> room_chart(const std::optional<StoredChart>& chart,
                                    bool is_from_guest = false);

std::vector<RoomHub::SavedRoom> saved_rooms(Store& store);

void save_room(Database& db, const RoomRecord& room);
void erase_room(Database& db, const std::string& name);

/// Writes on the disk's queue, so that the rooms' strand never waits.
RoomHub::Storage room_storage(Store& store, WorkQueues& queues);

}  // namespace chartd::server
