#include "server/runtime/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "common/net/url.hpp"
#include "server/http/address.hpp"

namespace chartd::server {
namespace {

constexpr double kDay = 86'400;

std::vector<Setting> serving_settings(Settings& s) {
  return {
      {"port", &s.port, "The TCP port; 0 takes any free one.", 0, 65535},
      {"bind", &s.bind, "The IP address to listen on; empty for all, on IPv4 and IPv6."},
      {"data_dir", &s.data_dir, "Where charts are kept; empty for ~/.local/share/chartd."},
      {"public_url", &s.public_url, "The address in the QR code, if not this machine's own."},
      {"mdns", &s.mdns, "Announce the server over mDNS, where Avahi runs."},
      {"demo", &s.demo, "Load the demo chart into an empty library."},
      {"validate_only", &s.validate_only,
       "Serve only /api/v1/validate, /healthz and /metrics, and store nothing."},
      {"watch", &s.watch, "RPE chart folders, or RPE's Resources folder: publish each save."},
      {"follow", &s.follow, "Addresses of RPE's own LAN server: take each new test.pez."},
      {"keep_revisions", &s.keep_revisions,
       "How many watched and followed revisions of a chart are kept.", 1},
      {"token", &s.token, "The host's token; empty to make one and keep it in the data folder."},
      {"trust_loopback", &s.trust_loopback,
       "Requests from this machine are the host's. Unless set, it is off with public_url or "
       "trusted_proxies."},
      {"open_uploads", &s.open_uploads, "Let every guest upload."},
      {"guest_code", &s.guest_code, "A code that guests need, as ?code=; empty for none."},
      {"allowed_hosts", &s.allowed_hosts, "Further host names that the server answers to."},
      {"trusted_proxies", &s.trusted_proxies,
       "Addresses or networks (10.0.0.0/8) whose X-Forwarded-For and Forwarded are believed."},
      {"cors_origins", &s.cors_origins, "Sites whose pages may read and validate; * for all."},
      {"log_format", &s.log_format, "text or json."},
      {"log_level", &s.log_level, "debug, info, warning, error or off."},
      {"log_requests", &s.log_requests, "Log a line for each request."},
  };
}

std::vector<Setting> limit_settings(Settings& s) {
  RoomLimits& rooms = s.rooms;
  return {
      {"workers", &s.workers, "Validations at one time; 0 for one on each core, up to 8.", 0, 256},
      {"max_queued_validations", &s.max_queued_validations,
       "Validations that may wait for a worker."},
      {"validation_timeout_seconds", &s.validation_timeout_seconds,
       "How long one validation may run.", 0.001, kDay},
      {"max_storage_bytes", &s.max_storage_bytes, "The quota for all packages; 0 for none."},
      {"max_cache_bytes", &s.max_cache_bytes,
       "Room for tables, reports and unpacked files, which are made again when needed."},
      {"max_playtest_records", &s.max_playtest_records, "Note results and marks for one chart."},
      {"max_connections", &s.max_connections, "Open connections, WebSockets included.", 1},
      {"max_connections_per_address", &s.max_connections_per_address,
       "Open connections from one guest address.", 1},
      {"max_uploads_per_address", &s.max_uploads_per_address,
       "Uploads and validations at one time from one guest address.", 1},
      {"max_requests_per_second", &s.max_requests_per_second,
       "Requests a second from one guest address, in bursts of five times that; 0 for no limit."},
      {"header_timeout_seconds", &s.header_timeout_seconds, "The time for a request's header.", 0.1,
       kDay},
      {"body_timeout_seconds", &s.body_timeout_seconds,
       "How long an upload or a download may stall.", 0.1, kDay},
      {"idle_timeout_seconds", &s.idle_timeout_seconds,
       "How long a connection may rest between requests.", 0.1, kDay},
      {"max_rooms", &rooms.max_rooms, "Rooms, main included.", 1},
      {"max_room_members", &rooms.max_room_members, "Members of one room.", 1},
      {"max_rate", &rooms.max_rate, "The fastest that a room may play.", 1, 100},
      {"max_message_bytes", &rooms.max_message_bytes, "The size of a WebSocket message.", 256},
      {"max_messages_per_second", &rooms.max_messages_per_second,
       "Messages a second on one WebSocket, in bursts of twice that.", 30},
  };
}

bool is_one_of(std::string_view value, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, value) != choices.end();
}

}  // namespace

std::vector<Setting> settings_of(Settings& settings) {
  std::vector<Setting> all = serving_settings(settings);
  for (const auto& more : {limit_settings(settings), chartd::settings_of(settings.check)}) {
    all.insert(all.end(), more.begin(), more.end());
  }
  return all;
}

std::optional<std::string> settings_problem(const Settings& s) {
  if (!s.bind.empty() && !parse_address(s.bind)) {
    return "bind must be an IP address, such as 0.0.0.0 or ::1";
  }
  if (!s.public_url.empty() && !parse_web_url(s.public_url)) {
    return "public_url must be an address such as http://192.168.1.20:8080";
  }
  for (const std::string& url : s.follow) {
    const auto parsed = parse_web_url(url);
    if (!parsed || parsed->scheme != "http") {
      return "follow must hold addresses such as http://192.168.1.20:8080/test.pez";
    }
  }
  if (!std::ranges::all_of(s.trusted_proxies, [](auto& t) { return !!parse_network(t); })) {
    return "trusted_proxies must hold IP addresses or networks, such as 10.0.0.0/8";
  }
  if (!std::ranges::all_of(s.cors_origins, [](auto& t) { return t == "*" || parse_web_url(t); })) {
    return "cors_origins must hold sites such as https://charts.example, or *";
  }
  if (std::ranges::any_of(s.token, [](char c) { return c <= ' ' || c > '~'; })) {
    return "token must be printable ASCII without spaces";
  }
  if (!is_one_of(s.log_format, {"text", "json"})) return "log_format must be text or json";
  if (!is_one_of(s.log_level, {"debug", "info", "warning", "error", "off"})) {
    return "log_level must be debug, info, warning, error or off";
  }
  if (s.validate_only && !(s.watch.empty() && s.follow.empty())) {
    return "validate_only stores nothing, so it cannot go with watch or follow";
  }
  return chartd::settings_problem(s.check);
}

}  // namespace chartd::server
