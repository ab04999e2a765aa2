#pragma once

#include <string>
#include <vector>

#include "server/http/access.hpp"
#include "server/http/router.hpp"
#include "server/library/publisher.hpp"
#include "server/rooms/room_hub.hpp"
#include "server/runtime/metrics.hpp"
#include "server/runtime/scheduler.hpp"
#include "server/runtime/server_clock.hpp"

namespace chartd::server {

class Sources;

/// What the routes work with. Under `validate_only`, `library` and `rooms` are null.
struct Api {
  const Settings& settings;
  const ServerClock& clock;
  const Access& access;
  Lanes& lanes;
  Metrics& metrics;
  Publisher& publisher;
  Library* library;
  RoomHub* rooms;  ///< only on Lane::rooms
  const Sources& sources;
  int port;
};

/// A handler as a free function.
using ApiHandler = Response (*)(Api& api, const Request& request);

inline Handler with_api(Api& api, ApiHandler handler) {
  return [&api, handler](const Request& request) { return handler(api, request); };
}

/// The same, run on another lane.
inline Handler with_api(Api& api, Lane lane, ApiHandler handler) {
  return [&api, lane, handler](const Request& request) {
    return on(lane, [&api, &request, handler] { return handler(api, request); });
  };
}

/// Every route that the settings call for, by way of the functions below.
void add_routes(Router& router, Api& api);

void add_validation_routes(Router& router, Api& api);
void add_health_routes(Router& router, Api& api);
void add_package_routes(Router& router, Api& api);
void add_chart_routes(Router& router, Api& api);
void add_chart_file_routes(Router& router, Api& api);
void add_revision_routes(Router& router, Api& api);
void add_playtest_routes(Router& router, Api& api);
void add_room_routes(Router& router, Api& api);
void add_server_routes(Router& router, Api& api);
void add_player_routes(Router& router, Api& api);
void add_app_routes(Router& router);

}  // namespace chartd::server
