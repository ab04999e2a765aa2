#pragma once

#include <optional>
#include <vector>

#include "server/library/catalogue.hpp"
#include "server/library/store.hpp"
#include "server/rooms/room_hub.hpp"
#include "server/runtime/scheduler.hpp"

namespace chartd::server {

std::optional<RoomChart> room_chart(const std::optional<StoredChart>& chart);

std::vector<RoomHub::SavedRoom> saved_rooms(Store& store);

/// Writes on the disk lane, so that the rooms thread never waits.
RoomHub::Storage room_storage(Store& store, Lanes& lanes);

}  // namespace chartd::server
