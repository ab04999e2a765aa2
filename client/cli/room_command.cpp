#include <iostream>

#include "client/cli/chart_ids.hpp"
#include "client/cli/commands.hpp"
#include "client/cli/room_text.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/json_fields.hpp"
#include "common/base/text.hpp"
#include "common/net/url.hpp"

namespace chartd::cli {
namespace {

using client::Client;

struct RoomValues {
  std::optional<double> first;
  std::optional<double> second;
  std::optional<double> run_up;
  bool off = false;
  std::string chart;
  std::string reload;
};

std::string room_path(const Context& context) {
  return "/api/v1/rooms/" + percent_encoded(context.room);
}

int print(const Context& context, const std::string& json,
          std::string (*describe)(const std::string&)) {
  if (context.wants_json()) {
    print_json(json);
  } else {
    std::cout << describe(json);
  }
  return kSuccess;
}

int steer(const Context& context, Action action, const RoomValues& values) {
  RoomControl control{
      action, values.first.value_or(0), values.first.value_or(1), {}, values.run_up};
  if (action == Action::loop && values.off == (values.first || values.second)) {
    throw std::runtime_error("give either START and END, or --off");
  }
  if (action == Action::loop && !values.off) {
    if (!values.second) throw std::runtime_error("a loop needs both START and END");
    control.loop = Loop{*values.first, *values.second};
  }
  const Timeline timeline = Client(context.server).control(context.room, control);
  const Segment& last = timeline.segments.back();
  if (context.wants_json()) {
    print_json(encode(ServerMessage(timeline)));
  } else if (action == Action::ready_check && last.paused) {
    std::cout << "The room starts once every player is ready.\n";
  } else {
    std::cout << describe_segment(last, last.at) << '\n';
  }
  return kSuccess;
}

/// PUT would make a room that is not there, which only `create` may do.
int configure(const Context& context, const Json& change, bool may_create) {
  const Client client(context.server);
  if (!may_create) client.request("GET", room_path(context));
  return print(context, client.request("PUT", room_path(context), {}, dump(change)), describe_room);
}

Json change_of(const Context& context, const RoomValues& values) {
  Json change = Json::object();
  if (!values.reload.empty()) change["reload"] = values.reload;
  if (values.chart == "current") {
    change["chart"] = values.chart;
  } else if (!values.chart.empty()) {
    change["chart"] = full_id(Client(context.server), values.chart);
  }
  return change;
}

int status(const Context& context) {
  return print(context, Client(context.server).request("GET", room_path(context)), describe_room);
}

int list_rooms(const Context& context) {
  return print(context, Client(context.server).request("GET", "/api/v1/rooms"), describe_rooms);
}

int remove_room(const Context& context) {
  Client(context.server).request("DELETE", room_path(context));
  return print(context, dump({{"removed", context.room}}),
               [](const std::string&) { return std::string("Removed the room.\n"); });
}

}  // namespace

Command room_command() {
  const auto values = std::make_shared<RoomValues>();
  const auto steering = [values](Action action) {
    return [values, action](const Context& context) { return steer(context, action, *values); };
  };
  const auto setting = [values](bool may_create) {
    return [values, may_create](const Context& context) {
      return configure(context, change_of(context, *values), may_create);
    };
  };
  const auto locking = [](bool locked) {
    return [locked](const Context& context) {
      return configure(context, {{"locked", locked}}, false);
    };
  };
  const Argument run_up{"--run-up S", "Go back this many seconds first.", &values->run_up};
  const Argument count_in{"--run-up S", "The count-in, in seconds; by default 3.", &values->run_up};
  const std::vector<Argument> options{
      {"--chart ID", "The room's chart; current follows the uploads.", &values->chart},
      {"--reload WHEN",
       "When a run takes a new revision: at once, at a pause or loop, or by hand.",
       &values->reload,
       false,
       {"now", "pause", "manual"}}};
  return {
      "room",
      "Steer a room's shared timeline, and manage rooms.",
      "Examples:\n  chartctl room rate 0.25\n  chartctl room loop 40 48\n"
      "  chartctl room create --room finale",
      {},
      {},
      {{"status", "Show the room, and its members with their sync.", "", {}, status},
       {"play", "Resume on every device.", "", {run_up}, steering(Action::play)},
       {"pause", "Pause on every device.", "", {}, steering(Action::pause)},
       {"seek",
        "Jump to a place.",
        "",
        {{"S", "Seconds of the music.", &values->first, true}},
        steering(Action::seek)},
       {"rate",
        "Set the speed.",
        "",
        {{"R", "From 0 to 4; 0.25 is slow motion.", &values->first, true}},
        steering(Action::rate)},
       {"loop",
        "Repeat a section.",
        "",
        {{"START", "Seconds of the music.", &values->first},
         {"END", "Seconds of the music.", &values->second},
         {"--off", "End the loop.", &values->off}},
        steering(Action::loop)},
       {"ready-check",
        "Count in once every player is ready.",
        "",
        {count_in},
        steering(Action::ready_check)},
       {"start", "Count in now, without the slow ones.", "", {count_in}, steering(Action::start)},
       {"reload", "Take the revision that is waiting.", "", {}, steering(Action::reload)},
       {"lock", "Let only the host steer.", "", {}, locking(true)},
       {"unlock", "Let everyone steer.", "", {}, locking(false)},
       {"set", "Change the room's chart or its reload policy.", "", options, setting(false)},
       {"create", "Make the room that --room names.", "", options, setting(true)},
       {"remove", "Remove the room that --room names.", "", {}, remove_room},
       {"list", "List the rooms.", "", {}, list_rooms}}};
}

}  // namespace chartd::cli
