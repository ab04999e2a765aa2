#pragma once

#include <string>

#include "tests/harness/daemon.hpp"
#include "tests/harness/raw_socket.hpp"

namespace chartd::test {

/// Joins the main room as a phone that is ready and can be tuned. Returns its member id.
inline std::string join_ready_to_tune(const Daemon& daemon, RawSocket& phone) {
  const Json room = daemon.get_json("/api/v1/rooms/main");
  phone.upgrade();
  phone.send_message(R"({"type":"hello"})");
  std::string member = phone.next_message("welcome").at("member");
  phone.send_message(dump({{"type", "status"},
                           {"state", "ready"},
                           {"chart", room.at("timeline").at("segments").back().at("chart")},
                           {"tuning", "untuned"}}));
  // Once this is answered, the server has taken the status.
  phone.send_message(R"({"type":"ping","client_us":0})");
  phone.next_message("pong");
  return member;
}

}  // namespace chartd::test
