#include "server/runtime/settings.hpp"

#include <algorithm>
#include <initializer_list>
#include <string_view>

#include "common/net/address.hpp"
#include "common/net/url.hpp"

namespace chartd::server {
namespace {

std::vector<Setting> serving_settings(Settings& settings) {
  constexpr double kHighestPort = 65535;
  return {
      {.key = "port",
       .target = &settings.port,
       .help = {"The TCP port; 0 takes any free one.", "TCP 端口；0 表示任选一个空闲端口。"},
       .max = kHighestPort},
      {.key = "bind",
       .target = &settings.bind,
       .help = {"The IP address to listen on; empty for all, on IPv4 and IPv6.",
                "监听的 IP 地址；留空则监听所有 IPv4 和 IPv6 地址。"}},
      {.key = "data_dir",
       .target = &settings.data_dir,
       .help = {"Where charts are kept; empty for ~/.local/share/chartd, or on Windows "
                "%LOCALAPPDATA%/chartd.",
                "存放谱面的文件夹；留空则为 ~/.local/share/chartd，Windows 上为 "
                "%LOCALAPPDATA%/chartd。"},
       .kind = Setting::Kind::path},
      {.key = "lang",
       .target = &settings.lang,
       .help = {"The language of the console, en or zh; empty for the system's.",
                "终端输出的语言，en 或 zh；留空则跟随系统。"}},
      {.key = "open",
       .target = &settings.open,
       .help = {"Open the desk in the default browser. Unless set, it is on after a double-click.",
                "在默认浏览器中打开主机控制台。未设置时，双击启动会开启此项。"}},
      {.key = "public_url",
       .target = &settings.public_url,
       .help = {"The address in the QR code, if not this machine's own.",
                "二维码中的地址；不用本机地址时填写。"}},
      {.key = "mdns",
       .target = &settings.mdns,
       .help = {"Announce the server over mDNS, where Avahi runs.",
                "在运行 Avahi 的系统上通过 mDNS 广播本服务器。"}},
      {.key = "demo",
       .target = &settings.demo,
       .help =
           {"Load the demo chart into an empty library. Unless set, it is on after a double-click.",
            "谱面库为空时载入示例谱面。未设置时，双击启动会开启此项。"}},
      {.key = "validate_only",
       .target = &settings.validate_only,
       .help = {"Serve only /api/v1/validate, /healthz and /metrics, and store nothing.",
                "只提供 /api/v1/validate、/healthz 和 /metrics，不保存任何内容。"}},
      {.key = "watch",
       .target = &settings.watch,
       .help = {"RPE chart folders, or RPE's Resources folder: publish each save.",
                "RPE 的谱面文件夹或 Resources 文件夹：每次保存后自动发布。"},
       .kind = Setting::Kind::path},
      {.key = "follow",
       .target = &settings.follow,
       .help = {"Addresses of RPE's own LAN server: take each new test.pez.",
                "RPE 自带局域网服务器的地址：自动获取每个新的 test.pez。"}},
      {.key = "keep_revisions",
       .target = &settings.keep_revisions,
       .help = {"How many watched and followed revisions of a chart are kept.",
                "监视或跟随得到的版本，每张谱面保留多少个。"},
       .min = 1},
      {.key = "token",
       .target = &settings.token,
       .help = {"The host's token; empty to make one and keep it in the data folder.",
                "主机的令牌；留空则自动生成并保存在数据文件夹中。"}},
      {.key = "trust_loopback",
       .target = &settings.trust_loopback,
       .help =
           {"Requests from this machine are the host's. Unless set, it is off with public_url or "
            "trusted_proxies.",
            "把来自本机的请求视为主机的。未设置时，给出 public_url 或 trusted_proxies "
            "会关闭此项。"}},
      {.key = "open_uploads",
       .target = &settings.open_uploads,
       .help = {"Let every guest upload.", "允许所有访客上传。"}},
      {.key = "guest_code",
       .target = &settings.guest_code,
       .help = {"A code that guests need, as ?code=; empty for none.",
                "访客须以 ?code= 提供的访客码；留空则不需要。"}},
      {.key = "allowed_hosts",
       .target = &settings.allowed_hosts,
       .help = {"Further host names that the server answers to.", "服务器额外接受的主机名。"}},
      {.key = "trusted_proxies",
       .target = &settings.trusted_proxies,
       .help =
           {"Addresses or networks (10.0.0.0/8) whose X-Forwarded-For and Forwarded are believed.",
            "信任这些地址或网段（如 10.0.0.0/8）发来的 X-Forwarded-For 和 Forwarded。"}},
      {.key = "cors_origins",
       .target = &settings.cors_origins,
       .help = {"Sites whose pages may read and validate; * for all.",
                "允许其网页读取和检查谱面的网站；* 表示全部。"}},
      {.key = "log_format",
       .target = &settings.log_format,
       .help = {"text or json.", "日志格式：text 或 json。"}},
      {.key = "log_level",
       .target = &settings.log_level,
       .help = {"debug, info, warning, error or off.",
                "日志级别：debug、info、warning、error 或 off。"}},
      {.key = "log_requests",
       .target = &settings.log_requests,
       .help = {"Log a line for each request. Unless set, it is off on a terminal.",
                "为每个请求记一行日志。未设置时，在终端上不记。"}},
  };
}

std::vector<Setting> limit_settings(Settings& settings) {
  constexpr double kMostWorkers = 256;
  constexpr double kShortestTimeoutSeconds = 0.1;
  constexpr double kHighestRate = 100;
  // Below these two, the protocol's own messages would be refused.
  constexpr double kSmallestMessageLimit = 256;
  constexpr double kLowestMessageRate = 30;
  return {
      {.key = "workers",
       .target = &settings.workers,
       .help = {"Validations at one time; 0 for one on each core, up to 8.",
                "同时进行的检查数；0 表示每个核心一个，最多 8 个。"},
       .max = kMostWorkers},
      {.key = "max_queued_validations",
       .target = &settings.max_queued_validations,
       .help = {"Validations that may wait for a worker.", "可排队等待的检查数。"}},
      validation_timeout_setting(settings.validation_timeout_seconds),
      {.key = "max_storage_bytes",
       .target = &settings.max_storage_bytes,
       .help = {"The quota for all packages and playtest records; 0 for none.",
                "所有谱面包和试玩记录的总容量上限；0 表示不限。"},
       .kind = Setting::Kind::byte_count},
      {.key = "max_cache_bytes",
       .target = &settings.max_cache_bytes,
       .help = {"Room for tables, reports and unpacked files, which are made again when needed.",
                "数据表、报告和解压文件的缓存容量；这些内容需要时会重新生成。"},
       .kind = Setting::Kind::byte_count},
      {.key = "max_playtest_records",
       .target = &settings.max_playtest_records,
       .help = {"Note results and marks for one chart.", "每张谱面保存的音符判定和标记数的上限。"}},
      {.key = "max_replay_bytes",
       .target = &settings.max_replay_bytes,
       .help = {"Room for the replays of all charts; the oldest go first. 0 keeps none.",
                "所有谱面的回放总容量；最旧的先被删除。0 表示不保存回放。"},
       .kind = Setting::Kind::byte_count},
      {.key = "max_connections",
       .target = &settings.max_connections,
       .help = {"Open connections, WebSockets included.", "连接数上限，含 WebSocket。"},
       .min = 1},
      {.key = "max_connections_per_address",
       .target = &settings.max_connections_per_address,
       .help = {"Open connections from one guest address.", "每个访客地址的连接数上限。"},
       .min = 1},
      {.key = "max_uploads_per_address",
       .target = &settings.max_uploads_per_address,
       .help = {"Uploads and validations at one time from one guest address.",
                "每个访客地址同时上传和检查的数量上限。"},
       .min = 1},
      {.key = "max_requests_per_second",
       .target = &settings.max_requests_per_second,
       .help = {"Requests a second from one guest address, in bursts of five times that; 0 for no "
                "limit.",
                "每个访客地址每秒的请求数上限，突发时可达五倍；0 表示不限。"}},
      {.key = "header_timeout_seconds",
       .target = &settings.header_timeout_seconds,
       .help = {"The time for a request's header.", "接收请求头的时间上限。"},
       .min = kShortestTimeoutSeconds,
       .max = kLongestTimeoutSeconds},
      {.key = "body_timeout_seconds",
       .target = &settings.body_timeout_seconds,
       .help = {"How long an upload or a download may stall.", "上传或下载允许停滞多久。"},
       .min = kShortestTimeoutSeconds,
       .max = kLongestTimeoutSeconds},
      {.key = "idle_timeout_seconds",
       .target = &settings.idle_timeout_seconds,
       .help = {"How long a connection may be idle between requests.",
                "连接在两次请求之间允许空闲多久。"},
       .min = kShortestTimeoutSeconds,
       .max = kLongestTimeoutSeconds},
      {.key = "max_rooms",
       .target = &settings.rooms.max_rooms,
       .help = {"Rooms, main included.", "房间数上限，含 main。"},
       .min = 1},
      {.key = "max_room_members",
       .target = &settings.rooms.max_room_members,
       .help = {"Members of one room.", "每个房间的人数上限。"},
       .min = 1},
      {.key = "max_rate",
       .target = &settings.rooms.max_rate,
       .help = {"The fastest that a room may play.", "房间播放倍速的上限。"},
       .min = 1,
       .max = kHighestRate},
      {.key = "max_message_bytes",
       .target = &settings.rooms.max_message_bytes,
       .help = {"The size of a WebSocket message.", "一条 WebSocket 消息的大小上限。"},
       .kind = Setting::Kind::byte_count,
       .min = kSmallestMessageLimit},
      {.key = "max_messages_per_second",
       .target = &settings.rooms.max_messages_per_second,
       .help = {"Messages a second on one WebSocket, in bursts of twice that.",
                "每个 WebSocket 每秒的消息数上限，突发时可达两倍。"},
       .min = kLowestMessageRate},
  };
}

bool is_one_of(std::string_view value, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, value) != choices.end();
}

bool is_http_url(const std::string& text) {
  const auto url = parse_web_url(text);
  return url && url->scheme == "http";
}

bool is_network(const std::string& text) { return parse_network(text).has_value(); }

bool is_cors_origin(const std::string& text) { return text == "*" || parse_web_url(text); }

bool is_visible_ascii(char character) { return character > ' ' && character <= '~'; }

/// `complaint` goes on from the key: "must be ...".
SettingProblem problem_with(const std::string& key, FixedText complaint) {
  return {.key = key, .message = say("{} {}", "{} {}", key, complaint)};
}

}  // namespace

Language Settings::language() const { return language_or_system(lang); }

std::vector<SettingGroup> setting_groups(Settings& settings) {
  return {{.heading = {"Serving", "服务"}, .settings = serving_settings(settings)},
          {.heading = {"Limits", "限制"}, .settings = limit_settings(settings)},
          {.heading = {"Validation", "检查"}, .settings = chartd::settings_of(settings.check)}};
}

std::vector<Setting> settings_of(Settings& settings) {
  std::vector<Setting> all;
  for (const SettingGroup& group : setting_groups(settings)) {
    all.insert(all.end(), group.settings.begin(), group.settings.end());
  }
  return all;
}

std::optional<SettingProblem> settings_problem(const Settings& settings) {
  if (!settings.lang.empty() && !parse_language(settings.lang)) {
    return problem_with("lang", {"must be en or zh", "必须是 en 或 zh"});
  }
  if (!settings.bind.empty() && !parse_address(settings.bind)) {
    return problem_with("bind", {"must be an IP address, such as 0.0.0.0 or ::1",
                                 "必须是 IP 地址，例如 0.0.0.0 或 ::1"});
  }
  if (!settings.public_url.empty() && !parse_web_url(settings.public_url)) {
    return problem_with("public_url", {"must be an address such as http://192.168.1.20:8080",
                                       "必须是网址，例如 http://192.168.1.20:8080"});
  }
  if (!std::ranges::all_of(settings.follow, is_http_url)) {
    return problem_with("follow", {"must hold addresses such as http://192.168.1.20:8080/test.pez",
                                   "的每一项都必须是网址，例如 http://192.168.1.20:8080/test.pez"});
  }
  if (!std::ranges::all_of(settings.trusted_proxies, is_network)) {
    return problem_with("trusted_proxies",
                        {"must hold IP addresses or networks, such as 10.0.0.0/8",
                         "的每一项都必须是 IP 地址或网段，例如 10.0.0.0/8"});
  }
  if (!std::ranges::all_of(settings.cors_origins, is_cors_origin)) {
    return problem_with("cors_origins",
                        {"must hold sites such as https://charts.example, or *",
                         "的每一项都必须是网站（例如 https://charts.example）或 *"});
  }
  if (!std::ranges::all_of(settings.token, is_visible_ascii)) {
    return problem_with("token", {"must be printable ASCII without spaces",
                                  "只能包含可见的 ASCII 字符，不能有空格"});
  }
  if (!is_one_of(settings.log_format, {"text", "json"})) {
    return problem_with("log_format", {"must be text or json", "必须是 text 或 json"});
  }
  if (!is_one_of(settings.log_level, {"debug", "info", "warning", "error", "off"})) {
    return problem_with("log_level", {"must be debug, info, warning, error or off",
                                      "必须是 debug、info、warning、error 或 off"});
  }
  if (settings.validate_only && !(settings.watch.empty() && settings.follow.empty())) {
    return problem_with("validate_only", {"stores nothing, so it cannot go with watch or follow",
                                          "不保存任何内容，因此不能与 watch 或 follow 同用"});
  }
  return chartd::settings_problem(settings.check);
}

}  // namespace chartd::server
