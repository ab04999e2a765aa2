#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include "server/http/access.hpp"
#include "server/http/address_limits.hpp"
#include "server/http/router.hpp"
#include "server/runtime/metrics.hpp"
#include "server/runtime/server_clock.hpp"
#include "server/runtime/work_queues.hpp"

// The steps of a request that need no socket. All are for the HTTP strand alone.

namespace chartd::server {

/// All that a connection needs to answer requests.
struct Site {
  const Settings& settings;
  const ServerClock& clock;
  const Router& router;
  const Access& access;
  WorkQueues& queues;
  Metrics& metrics;
  std::filesystem::path upload_folder;
  /// Called for each request that comes from another device.
  std::function<void()> on_other_device;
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
Outcome<> take_body(const Route& route, Request& request, std::string_view bytes);

/// The admission's answer if it has one, else the handler's. An exception becomes an error.
Response answer(Admission& admission, const Request& request);

/// Whose turns the request takes in the work queues.
Requester requester_of(const Site& site, const Request& request);

/// Adds the header fields that let the sites of `cors_origins` read a response.
void add_cors_headers(const Site& site, const Request& request, Response& response);

struct Traffic {
  ServerTime began{};
  std::uint64_t body_bytes = 0;  ///< of the reply
};

/// Counts an answered request, and logs it.
void record_request(Site& site, const Request& request, const Route* route,
                    const Response& response, Traffic traffic);

}  // namespace chartd::server
