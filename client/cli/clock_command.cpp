#include <iostream>
#include <thread>

#include "client/cli/commands.hpp"
#include "client/cli/terminal.hpp"
#include "client/lib/room_session.hpp"
#include "common/base/json_fields.hpp"
#include "common/system/machine.hpp"

namespace chartd::cli {
namespace {

using namespace std::chrono_literals;

constexpr Micros kInterval = 100ms;

int follow_clock(const Context& context, const std::optional<double>& seconds) {
  if (seconds && !(*seconds > 0)) throw std::runtime_error("--seconds must be above 0");
  client::RoomSession session(
      context.server, {.room = context.room, .name = "chartctl clock", .role = Role::spectator});
  session.wait_until_synced(3s);
  catch_interrupts();
  const LocalTime began = local_now();
  for (LocalTime next = began; !was_interrupted() && std::cout; next += kInterval) {
    if (seconds && to_seconds(next - began) >= *seconds) break;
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
  const auto seconds = std::make_shared<std::optional<double>>();
  return {"clock",
          "Join a room, and print its clock and position ten times a second.",
          "Each line is a JSON object. local_us is CLOCK_MONOTONIC.",
          {{"--seconds N", "How long to run; by default until interrupted.", seconds.get()}},
          run_with(seconds, follow_clock)};
}

}  // namespace chartd::cli
