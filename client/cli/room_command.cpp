#include <iostream>

#include "client/cli/chart_ids.hpp"
#include "client/cli/commands.hpp"
#include "client/cli/find_server.hpp"
#include "client/cli/room_text.hpp"
#include "client/cli/terminal.hpp"
#include "common/base/json_fields.hpp"
#include "common/base/user_error.hpp"
#include "common/net/url.hpp"

namespace chartd::cli {
namespace {

using client::Client;

struct SteeringValues {
  std::optional<double> position;
  std::optional<double> rate;
  std::optional<double> loop_start;
  std::optional<double> loop_end;
  bool loop_off = false;
  std::optional<double> run_up;
};

struct RoomSettingValues {
  std::string chart;
  std::string reload;
  std::string sound;
};

std::string room_route(const Context& context) {
  return "/api/v1/rooms/" + percent_encoded(context.room);
}

int print_room(const Context& context, const std::string& reply) {
  if (context.wants_json()) {
    print_json(reply);
  } else {
    std::cout << describe_room(reply, context.language);
  }
  return kSuccess;
}

/// Empty for --off.
std::optional<Loop> loop_of(const SteeringValues& values) {
  if (values.loop_off == values.loop_start.has_value()) {
    throw UserError(
        {"give either START and END, or --off", "请给出 START 和 END，或者只给出 --off"});
  }
  if (!values.loop_start) return std::nullopt;
  if (!values.loop_end) {
    throw UserError({"a loop needs both START and END", "循环需要同时给出 START 和 END"});
  }
  return Loop{.start = *values.loop_start, .end = *values.loop_end};
}

int steer(const Context& context, Action action, const SteeringValues& values) {
  const RoomControl control{.action = action,
                            .position = values.position.value_or(0),
                            .rate = values.rate.value_or(1),
                            .loop = action == Action::loop ? loop_of(values) : std::nullopt,
                            .run_up = values.run_up};
  const Timeline timeline = Client(find_server(context)).control(context.room, control);
  const Segment& last = timeline.segments.back();
  if (context.wants_json()) {
    print_json(encode(ServerMessage(timeline)));
  } else if (action == Action::ready_check && last.paused) {
    print_line(context,
               {"The room starts once every player is ready.", "所有玩家准备好后，房间就会开始。"});
  } else {
    print_line(context, describe_segment(last, last.at));
  }
  return kSuccess;
}

Json change_of(const Client& client, const RoomSettingValues& values) {
  Json change = Json::object();
  if (!values.reload.empty()) change["reload"] = values.reload;
  if (!values.sound.empty()) change["sound"] = values.sound;
  if (values.chart == "current") {
    change["chart"] = values.chart;
  } else if (!values.chart.empty()) {
    change["chart"] = full_id(client, values.chart);
  }
  return change;
}

/// It makes the room if that is not there.
int put_room(const Context& context, const Client& client, const Json& change) {
  return print_room(context, client.request("PUT", room_route(context), {}, dump(change)));
}

void require_room(const Context& context, const Client& client) {
  client.request("GET", room_route(context));
}

int create_room(const Context& context, const RoomSettingValues& values) {
  const Client client(find_server(context));
  return put_room(context, client, change_of(client, values));
}

int set_room(const Context& context, const RoomSettingValues& values) {
  const Client client(find_server(context));
  require_room(context, client);
  return put_room(context, client, change_of(client, values));
}

int set_locked(const Context& context, bool is_locked) {
  const Client client(find_server(context));
  require_room(context, client);
  return put_room(context, client, {{"locked", is_locked}});
}

int show_room(const Context& context) {
  return print_room(context, Client(find_server(context)).request("GET", room_route(context)));
}

int list_rooms(const Context& context) {
  const std::string reply = Client(find_server(context)).request("GET", "/api/v1/rooms");
  if (context.wants_json()) {
    print_json(reply);
  } else {
    std::cout << describe_rooms(reply, context.language);
  }
  return kSuccess;
}

int remove_room(const Context& context) {
  Client(find_server(context)).request("DELETE", room_route(context));
  print_result(context, {"Removed the room.", "已删除房间。"}, {{"removed", context.room}});
  return kSuccess;
}

std::vector<Command> steering_commands() {
  const auto values = std::make_shared<SteeringValues>();
  const auto steering = [&values](Action action) -> Run {
    return [values, action](const Context& context) { return steer(context, action, *values); };
  };
  const Text music_seconds{"Seconds of the music.", "音乐中的位置，单位为秒。"};
  const Argument count_in{
      .flags = {"--run-up"},
      .value = "S",
      .help = {"The count-in, in seconds; by default 3.", "倒数的秒数；默认为 3。"},
      .target = &values->run_up};
  return {{.name = "play",
           .summary = {"Resume on every device.", "在所有设备上继续播放。"},
           .arguments = {{.flags = {"--run-up"},
                          .value = "S",
                          .help = {"Go back this many seconds first.", "先回退这么多秒。"},
                          .target = &values->run_up}},
           .run = steering(Action::play)},
          {.name = "pause",
           .summary = {"Pause on every device.", "在所有设备上暂停。"},
           .run = steering(Action::pause)},
          {.name = "seek",
           .summary = {"Jump to a place.", "跳转到指定位置。"},
           .arguments = {{.value = "S",
                          .help = music_seconds,
                          .target = &values->position,
                          .is_required = true}},
           .run = steering(Action::seek)},
          {.name = "rate",
           .summary = {"Set the speed.", "设置播放倍速。"},
           .arguments = {{.value = "R",
                          .help = {"From 0 to 4; 0.25 is slow motion.", "0 到 4；0.25 为慢放。"},
                          .target = &values->rate,
                          .is_required = true}},
           .run = steering(Action::rate)},
          {.name = "loop",
           .summary = {"Repeat a section.", "循环播放一段。"},
           .arguments = {{.value = "START", .help = music_seconds, .target = &values->loop_start},
                         {.value = "END", .help = music_seconds, .target = &values->loop_end},
                         {.flags = {"--off"},
                          .help = {"End the loop.", "取消循环。"},
                          .target = &values->loop_off}},
           .run = steering(Action::loop)},
          {.name = "ready-check",
           .summary = {"Count in once every player is ready.", "所有玩家准备好后开始倒数。"},
           .arguments = {count_in},
           .run = steering(Action::ready_check)},
          {.name = "start",
           .summary = {"Count in now, without the slow ones.", "立即开始倒数，不等未准备的玩家。"},
           .arguments = {count_in},
           .run = steering(Action::start)},
          {.name = "reload",
           .summary = {"Take the revision that is waiting.", "载入正在等待的新版本。"},
           .run = steering(Action::reload)}};
}

std::vector<Command> managing_commands() {
  const auto values = std::make_shared<RoomSettingValues>();
  const std::vector<Argument> settings{
      {.flags = {"--chart"},
       .value = "ID",
       .help = {"The room's chart; current follows the uploads.",
                "房间的谱面；current 表示跟随最新上传。"},
       .target = &values->chart},
      {.flags = {"--reload"},
       .value = "WHEN",
       .help = {"When a run takes a new revision: at once, at a pause or loop, or by hand.",
                "游玩中何时载入新版本：立即、暂停或循环时，或手动。"},
       .target = &values->reload,
       .choices = {"now", "pause", "manual"}},
      {.flags = {"--sound"},
       .value = "WHO",
       .help = {"Who plays the music aloud: every device, or only the host's desk.",
                "由谁外放音乐：每台设备，或仅主机控制台。"},
       .target = &values->sound,
       .choices = {"everyone", "host"}}};
  return {{.name = "status",
           .summary = {"Show the room, and its members with their sync.",
                       "显示房间、成员及其同步情况。"},
           .run = show_room},
          {.name = "lock",
           .summary = {"Let only the host steer.", "只允许主机控制播放。"},
           .run = [](const Context& context) { return set_locked(context, true); }},
          {.name = "unlock",
           .summary = {"Let everyone steer.", "允许所有人控制播放。"},
           .run = [](const Context& context) { return set_locked(context, false); }},
          {.name = "set",
           .summary = {"Change the room's chart, its reload policy or who plays the music.",
                       "更改房间的谱面、载入新版本的时机，或由谁播放音乐。"},
           .arguments = settings,
           .run = run_with(values, set_room)},
          {.name = "create",
           .summary = {"Make the room that --room names.", "创建 --room 指定的房间。"},
           .arguments = settings,
           .run = run_with(values, create_room)},
          {.name = "remove",
           .summary = {"Remove the room that --room names.", "删除 --room 指定的房间。"},
           .run = remove_room},
          {.name = "list", .summary = {"List the rooms.", "列出所有房间。"}, .run = list_rooms}};
}

}  // namespace

Command room_command() {
  Command command{.name = "room",
                  .summary = {"Steer a room's shared timeline, and manage rooms.",
                              "控制房间的共享时间轴，并管理房间。"},
                  .examples = {"chartctl room rate 0.25", "chartctl room loop 40 48",
                               "chartctl room create --room finale"},
                  .subcommands = steering_commands()};
  const std::vector<Command> managing = managing_commands();
  command.subcommands.insert(command.subcommands.end(), managing.begin(), managing.end());
  return command;
}

}  // namespace chartd::cli
