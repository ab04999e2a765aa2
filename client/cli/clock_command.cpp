#include <algorithm>
#include <chrono>
#include <iostream>
#include <thread>

#include "client/cli/commands.hpp"
#include "client/cli/find_server.hpp"
#include "client/cli/interruption.hpp"
#include "client/cli/run_time.hpp"
#include "client/cli/terminal.hpp"
#include "client/lib/room_session.hpp"
#include "common/base/json_fields.hpp"
#include "common/time/local_clock.hpp"

namespace chartd::cli {
namespace {

int follow_clock(const Context& context, const RunTime& run_time) {
  constexpr Micros kInterval = std::chrono::milliseconds(100);
  constexpr std::chrono::seconds kSyncTimeout{3};
  run_time.throw_if_invalid();
  client::RoomSession session(
      find_server(context),
      {.room = context.room, .name = "chartctl clock", .role = Role::spectator});
  session.wait_until_synced(kSyncTimeout);
  const Interruption interruption;
  const LocalTime began = local_now();
  for (LocalTime next = began; !run_time.is_over(next - began); next += kInterval) {
    if (interruption.has_happened() || !std::cout) break;
    std::this_thread::sleep_for(next - local_now());
    next = std::max(next, local_now() - kInterval);  // no burst of lines after a suspension
    const auto moment = session.frame();
    if (!moment) continue;
    print_json(dump({{"local_us", to_us(moment->local)},
                     {"server_us", to_us(moment->server)},
                     {"error_bound_us", moment->error_bound.count()},
                     {"position", moment->frame.position},
                     {"rate", moment->frame.rate},
                     {"paused", moment->frame.paused},
                     {"step", moment->frame.step}}));
    std::cout.flush();
  }
  return kSuccess;
}

}  // namespace

Command clock_command() {
  const auto run_time = std::make_shared<RunTime>();
  return {.name = "clock",
          .summary = {"Join a room, and print its clock and position ten times a second.",
                      "加入房间，每秒十次输出房间的时钟和播放位置。"},
          .details = {"Each line is a JSON object. local_us is the system's monotonic clock.",
                      "每行是一个 JSON 对象。local_us 是系统的单调时钟。"},
          .arguments = {run_time->argument()},
          .run = run_with(run_time, follow_clock)};
}

}  // namespace chartd::cli
