#pragma once

#include <filesystem>
#include <functional>

#include "server/http/access.hpp"
#include "server/http/address_limits.hpp"
#include "server/http/request_parser.hpp"
#include "server/http/router.hpp"
#include "server/runtime/metrics.hpp"
#include "server/runtime/scheduler.hpp"
#include "server/runtime/server_clock.hpp"

namespace chartd::server {

/// The counters that a connection holds a place in.
struct ConnectionSlots {
  Slot server;
  Slot address;
  Slot upload;
};

/// A connection that has asked to become a room's WebSocket.
struct SocketHandover {
  Descriptor socket;
  Request request;
  std::string room;
  ConnectionSlots slots;
};

/// All that a connection needs to answer requests.
struct Site {
  const Settings& settings;
  const ServerClock& clock;
  const Router& router;
  const Access& access;
  Lanes& lanes;
  Metrics& metrics;
  std::filesystem::path upload_folder;
  std::function<void(SocketHandover)> hand_over;
  AddressLimits limits{settings};
};

/// What is known of a request once its header is in.
struct Admission {
  const Route* route = nullptr;    ///< null for an unknown path or method
  std::optional<Response> answer;  ///< set if the request is answered without its body
};

/// Routes the request, checks who may do what and how much, and prepares for its body.
Admission admit(Site& site, Request& request, std::optional<std::uint64_t> content_length,
                ConnectionSlots& slots);

/// Adds a part of the body to an admitted request.
Result<> take_body(const Route& route, Request& request, std::string_view bytes);

/// Runs the handler once the body is in. An exception becomes an error response.
Response handle(const Route& route, const Request& request);

/// The answer when a lane's queue is full.
ApiError queue_full_error();

/// Adds the header fields that let the sites of `cors_origins` read a response.
void add_cors_headers(const Site& site, const Request& request, Response& response);

}  // namespace chartd::server
