#include <fmt/format.h>
#include <unistd.h>

#include <iostream>

#include "client/cli/commands.hpp"
#include "client/cli/terminal.hpp"
#include "client/lib/client.hpp"
#include "client/lib/room_session.hpp"
#include "common/base/json_fields.hpp"
#include "common/base/text.hpp"
#include "common/system/machine.hpp"

namespace chartd::cli {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

struct Diagnosis {
  std::string status;  ///< ok, warning or failed
  std::string message;
};

Diagnosis check_port(const Context& context, Json& server) try {
  server =
      Json::parse(client::Client(context.server).request("GET", "/api/v1/server"), nullptr, false);
  if (!server.contains("urls")) throw client::Error(200, "bad-reply", "");
  return {"ok", fmt::format("chartd {} answers, and takes you for {}.", server.value("version", ""),
                            server.value("host", false) ? "the host" : "a guest")};
} catch (const client::Error& error) {
  server = nullptr;
  if (error.code() != "bad-reply") return {"failed", error.what()};
  return {"failed",
          "Another program has the port, perhaps RPE's own LAN server. Start chartd with --port."};
}

Diagnosis check_addresses(const Json& server) {
  const std::vector<std::string> own = old_lan_addresses();
  const auto urls = server.is_null() ? own : server.at("urls").get<std::vector<std::string>>();
  const auto is_offered = [&](const std::string& address) {
    return server.is_null() || urls.at(0).find("//" + address + ":") != std::string::npos;
  };
  if (is_behind_wsl() && std::ranges::any_of(own, is_offered)) {
    return {
        "warning",
        "Under WSL a phone cannot reach this machine. chartd says how to mend that as it starts."};
  }
  const auto is_local = [](const std::string& url) {
    return url.starts_with("http://localhost") || url.starts_with("http://127.") ||
           url.starts_with("http://[::1]");
  };
  if (std::ranges::all_of(urls, is_local)) {
    return {
        "warning",
        "No address that a phone could reach. Join a network, and start chartd without --bind."};
  }
  return {"ok",
          fmt::format("{}. If a phone cannot connect, check the firewall and leave guest Wi-Fi.",
                      fmt::join(urls, ", "))};
}

Diagnosis check_data_folder(const fs::path& folder) {
  constexpr std::uintmax_t kRoomy = 1024 * 1024 * 1024;
  fs::path existing = fs::absolute(folder);
  std::error_code error;
  while (!fs::exists(existing, error) && existing.has_relative_path())
    existing = existing.parent_path();
  if (!fs::is_directory(existing, error) || ::access(existing.c_str(), W_OK | X_OK) != 0) {
    return {"failed",
            fmt::format("{} is not a folder that you may write to. Choose another with --data-dir.",
                        existing.string())};
  }
  const std::uintmax_t free = fs::space(existing).available;
  return {free < kRoomy ? "warning" : "ok",
          fmt::format("{} has {} free.", folder.string(), format_bytes(free))};
}

Diagnosis check_clock(const Context& context) try {
  client::RoomSession session(context.server, {.room = context.room});
  if (!session.wait_until_synced(5s)) {
    return {"warning", "The clock is not within 5 ms after 5 s. The network is slow or busy."};
  }
  return {"ok", fmt::format("In sync within ±{:.2f} ms, at a round trip of {:.2f} ms.",
                            to_seconds(session.frame().value().error_bound) * 1000,
                            to_seconds(session.state().round_trip) * 1000)};
} catch (const client::Error& error) {
  return {"failed", fmt::format("No WebSocket; a proxy must pass them on. {}", error.what())};
}

int doctor(const Context& context, const std::string& data_dir) {
  Json server;
  const Diagnosis port = check_port(context, server);
  const std::vector<std::pair<std::string, Diagnosis>> checks{
      {"port", port},
      {"addresses", check_addresses(server)},
      {"data", check_data_folder(data_dir.empty()
                                     ? environment("CHARTD_DATA_DIR").value_or(default_data_dir())
                                     : data_dir)},
      {"clock", server.is_null() ? Diagnosis{"failed", "It needs a server that answers."}
                                 : check_clock(context)}};
  std::vector<std::vector<std::string>> rows;
  for (const auto& [name, found] : checks) {
    if (context.wants_json())
      print_json(dump({{"check", name}, {"status", found.status}, {"message", found.message}}));
    rows.push_back({found.status, name, found.message});
  }
  if (!context.wants_json()) std::cout << format_table(rows);
  return std::ranges::any_of(rows, [](const auto& row) { return row[0] == "failed"; })
             ? kFoundErrors
             : kSuccess;
}

}  // namespace

Command doctor_command() {
  const auto data_dir = std::make_shared<std::string>();
  return {"doctor",
          "Check the port, the addresses, the data folder and the clock.",
          "The exit status is 1 if a check has failed.",
          {{"--data-dir DIR", "The data folder; by default chartd's own.", data_dir.get()}},
          run_with(data_dir, doctor)};
}

}  // namespace chartd::cli
