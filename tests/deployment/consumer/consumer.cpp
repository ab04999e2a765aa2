#include <cmath>

#include "client/lib/client.hpp"
#include "client/lib/room_session.hpp"
#include "common/floor/line_floor.hpp"
#include "common/time/synced_clock.hpp"

// Exits with 0 if the integrator, the clock and the client all link and work.
int main() {
  using namespace chartd;
  const Event ramp{.end_time = 2, .end_beat = 4, .start = 0, .end = 10, .curve = {.easing = 5}};
  const LineFloor floor({.layers = {{.speed = {ramp}}}}, SpeedModel::derivative);
  SyncedClock clock;
  clock.add({local_time(0), server_time(1100), server_time(1100), local_time(200)});
  if (std::abs(floor.at(2) - 10) > 1e-12 || clock.now(local_time(200)) != server_time(1200))
    return 1;
  try {
    const client::RoomSession session({"ftp://localhost"});
  } catch (const client::Error& error) {
    return error.code() == "bad-url" ? 0 : 1;
  }
  return 1;
}
