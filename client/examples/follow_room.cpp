// Joins the room main as a player, and prints where the first line's floor is, until the song has
// run for the given number of logic steps.
//
//   follow_room http://127.0.0.1:8080 600

#include <iostream>
#include <thread>

#include "client/lib/client.hpp"
#include "client/lib/room_session.hpp"

int main(int argc, char** argv) try {
  using namespace std::chrono_literals;
  const chartd::client::Endpoint server{.url = argc > 1 ? argv[1] : "http://127.0.0.1:8080"};
  const std::int64_t last_step = argc > 2 ? std::stoll(argv[2]) : 600;

  const chartd::client::Client client(server);
  chartd::client::RoomSession room(server, {.name = "Example"});
  room.wait_until_synced(10s);

  std::optional<std::string> loaded;
  chartd::FloorTable table;
  double offset = 0;
  constexpr auto kFrameInterval = 16ms;
  for (;; std::this_thread::sleep_for(kFrameInterval)) {
    const auto moment = room.frame();
    if (!moment || !moment->chart) continue;
    if (moment->chart != loaded) {
      loaded = moment->chart;
      table = client.floor_table(*loaded);
      offset = client.chart(*loaded).offset_seconds;
      room.report({.state = chartd::MemberState::ready, .chart = loaded});
    }
    const chartd::Frame& frame = moment->frame;
    if (frame.steps_due > 0 && !table.lines.empty()) {
      std::cout << "step " << frame.step << ": floor "
                << table.lines[0].floor.at(frame.position - offset) << '\n';
    }
    if (frame.step >= last_step) return 0;
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
