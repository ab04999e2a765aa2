#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <iostream>

#include "client/cli/commands.hpp"
#include "client/cli/find_server.hpp"
#include "client/cli/terminal.hpp"
#include "client/lib/client.hpp"
#include "client/lib/room_session.hpp"
#include "common/base/json_fields.hpp"
#include "common/base/user_error.hpp"
#include "common/net/lan.hpp"
#include "common/net/url.hpp"
#include "common/os/machine.hpp"
#include "common/os/path.hpp"
#include "common/os/temp_path.hpp"

namespace chartd::cli {
namespace {

namespace fs = std::filesystem;

enum class Health { ok, warning, failed };

struct Diagnosis {
  Health health = Health::ok;
  Text message;
};

struct DoctorCheck {
  FixedText name;  ///< JSON has the English one
  Diagnosis diagnosis;
};

/// JSON has the English one.
FixedText name_of(Health health) {
  if (health == Health::ok) return {"ok", "正常"};
  return health == Health::warning ? FixedText{"warning", "警告"} : FixedText{"failed", "失败"};
}

struct PortCheck {
  Diagnosis diagnosis;
  std::optional<std::vector<std::string>> urls;  ///< that chartd offers; empty if it did not answer
};

PortCheck check_port(const client::Endpoint& server) {
  Text failure{
      "Another program has the port, perhaps RPE's own LAN server. Start chartd with --port.",
      "端口被其他程序占用，可能是 RPE 自带的局域网服务器。请用 --port 启动 chartd。"};
  try {
    const std::string reply = client::Client(server).request("GET", "/api/v1/server");
    const Json about = Json::parse(reply, nullptr, /*allow_exceptions=*/false);
    if (about.contains("urls")) {
      const FixedText role =
          about.value("host", false) ? FixedText{"the host", "主机"} : FixedText{"a guest", "访客"};
      return {.diagnosis = {.message = say("chartd {} answers, and takes you for {}.",
                                           "chartd {} 有应答，你的身份是{}。",
                                           about.value("version", ""), role)},
              .urls = about.at("urls").get<std::vector<std::string>>()};
    }
  } catch (const client::Error& error) {
    if (error.code() != "bad-reply") failure = describe(error);
  }
  return {.diagnosis = {.health = Health::failed, .message = failure}};
}

std::string host_of(const std::string& url) { return parse_web_url(url).value_or(WebUrl{}).host; }

bool is_loopback_host(const std::string& host) {
  return host == "localhost" || host == "::1" || host.starts_with("127.");
}

/// For a server on `system`.
FixedText firewall_advice(os::System system) {
  if (system == os::System::linux_system) {
    return {"check the firewall and leave guest Wi-Fi", "请检查防火墙，并且不要使用访客 Wi-Fi"};
  }
  if (system == os::System::wsl) {
    return {"let the port through the Windows and Hyper-V firewalls, and leave guest Wi-Fi",
            "请在 Windows 防火墙和 Hyper-V 防火墙中放行该端口，并且不要使用访客 Wi-Fi"};
  }
  return {
      "answer Allow when Windows Firewall asks about chartd, change the network from Public to "
      "Private in Windows' settings, and leave guest Wi-Fi",
      "请在 Windows 防火墙询问 chartd 时选择“允许”，在 Windows 设置中把网络从“公用”改为“专用”，"
      "并且不要使用访客 Wi-Fi"};
}

/// Without a server's `urls`, it judges this machine's own addresses.
Diagnosis check_addresses(const std::optional<std::vector<std::string>>& urls) {
  std::vector<std::string> shown;
  std::vector<std::string> hosts;
  if (urls) {
    shown = *urls;
    for (const std::string& url : *urls) hosts.push_back(host_of(url));
  } else {
    for (const os::AdapterAddress& own : lan_addresses()) hosts.push_back(own.address);
    shown = hosts;
  }
  if (std::ranges::all_of(hosts, is_loopback_host)) {
    return {
        .health = Health::warning,
        .message = {
            "No address that a phone could reach. Join a network, and start chartd without --bind.",
            "没有手机能访问的地址。请连接网络，并且启动 chartd 时不要加 --bind。"}};
  }
  if (os::is_behind_wsl() && is_this_machine(hosts.front())) {
    return {.health = Health::warning,
            .message = {"Under WSL a phone cannot reach this machine. chartd says how to mend that "
                        "as it starts.",
                        "在 WSL 下手机无法访问本机。chartd 启动时会说明解决办法。"}};
  }
  return {.message =
              say("{}. If a phone cannot connect, {}.", "{}。如果手机连不上，{}。",
                  fmt::to_string(fmt::join(shown, ", ")), firewall_advice(os::this_system()))};
}

/// Only a try can tell, since permissions differ from one system to the next.
bool can_write_in(const fs::path& folder) try {
  const os::TempPath probe(folder);
  os::File::create(probe.path());
  return true;
} catch (const os::FileError&) {
  return false;
}

Diagnosis check_data_folder(const fs::path& folder) {
  constexpr std::uintmax_t kEnoughFreeBytes = std::uintmax_t{1} << 30;
  // chartd makes the folder if it is missing, so the nearest one that exists is what counts.
  fs::path existing = fs::absolute(folder);
  std::error_code unknown;
  while (!fs::exists(existing, unknown) && existing.has_relative_path()) {
    existing = existing.parent_path();
  }
  if (!can_write_in(existing)) {
    return {.health = Health::failed,
            .message = say(
                "{} is not a folder that you may write to. Choose another with --data-dir.",
                "{} 不是你可以写入的文件夹。请用 --data-dir 另选一个。", os::to_utf8(existing))};
  }
  const std::uintmax_t free_bytes = fs::space(existing).available;
  return {.health = free_bytes < kEnoughFreeBytes ? Health::warning : Health::ok,
          .message = say("{} has {} free.", "{} 的剩余空间为 {}。", os::to_utf8(folder),
                         format_bytes(free_bytes))};
}

Diagnosis check_clock(const client::Endpoint& server, const std::string& room) try {
  constexpr std::chrono::seconds kSyncTimeout{5};
  client::RoomSession session(server, {.room = room});
  const auto moment = session.wait_until_synced(kSyncTimeout) ? session.frame() : std::nullopt;
  if (!moment) {
    return {.health = Health::warning,
            .message = say("The clock is not in sync after {} s. The network is slow or busy.",
                           "{} 秒后时钟仍未同步。网络较慢或繁忙。", kSyncTimeout.count())};
  }
  return {.message = say("In sync within ±{}, at a round trip of {}.",
                         "已同步，误差在 ±{} 以内，往返时间为 {}。",
                         format_milliseconds(moment->error_bound),
                         format_milliseconds(session.state().round_trip))};
} catch (const client::Error& error) {
  return {
      .health = Health::failed,
      .message = say("No WebSocket; a proxy must pass them on. {}",
                     "无法建立 WebSocket；如有代理，它必须转发 WebSocket。{}", describe(error))};
}

int doctor(const Context& context, const std::string& given_data_dir) {
  const fs::path data_dir =
      given_data_dir.empty() ? local_data_dir() : os::path_from_utf8(given_data_dir);
  const client::Endpoint server = find_server(context, data_dir);
  const PortCheck port = check_port(server);
  const Diagnosis no_server{
      .health = Health::failed,
      .message = {"It needs a server that answers.", "这项检查需要有应答的服务器。"}};
  const std::vector<DoctorCheck> checks{
      {.name = {"port", "端口"}, .diagnosis = port.diagnosis},
      {.name = {"addresses", "地址"}, .diagnosis = check_addresses(port.urls)},
      {.name = {"data", "数据"}, .diagnosis = check_data_folder(data_dir)},
      {.name = {"clock", "时钟"},
       .diagnosis = port.urls ? check_clock(server, context.room) : no_server}};

  int status = kSuccess;
  std::vector<Row> rows;
  for (const auto& [name, diagnosis] : checks) {
    if (diagnosis.health == Health::failed) status = kFoundErrors;
    const FixedText health = name_of(diagnosis.health);
    const std::string message = context.translated(diagnosis.message);
    if (context.wants_json()) {
      print_json(dump({{"check", name.english}, {"status", health.english}, {"message", message}}));
    } else {
      rows.push_back(
          {context.translated(health.owned()), context.translated(name.owned()), message});
    }
  }
  std::cout << format_table(rows);
  return status;
}

}  // namespace

Command doctor_command() {
  const auto data_dir = std::make_shared<std::string>();
  return {
      .name = "doctor",
      .summary = {"Check the port, the addresses, the data folder and the clock.",
                  "检查端口、地址、数据文件夹和时钟。"},
      .details = {"The exit status is 1 if a check has failed.", "有检查项失败时，退出码为 1。"},
      .arguments = {{.flags = {"--data-dir"},
                     .value = "DIR",
                     .help = {"The data folder; by default chartd's own.",
                              "数据文件夹；默认与 chartd 相同。"},
                     .target = data_dir.get(),
                     .is_path = true}},
      .run = run_with(data_dir, doctor)};
}

}  // namespace chartd::cli
