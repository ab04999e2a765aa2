#pragma once

#include <string>
#include <vector>

#include "server/api/reachability.hpp"
#include "server/http/access.hpp"
#include "server/http/router.hpp"
#include "server/library/derivation_jobs.hpp"
#include "server/library/publisher.hpp"
#include "server/playtest/summary_cache.hpp"
#include "server/rooms/desk_feed.hpp"
#include "server/rooms/room_hub.hpp"
#include "server/runtime/metrics.hpp"
#include "server/runtime/server_clock.hpp"
#include "server/runtime/work_queues.hpp"
#include "server/sources/sources.hpp"

namespace chartd::server {

class SeriesCache;

/// What the routes work with. Under `validate_only`, the pointers are null.
struct Api {
  const Settings& settings;
  const ServerClock& clock;
  const Access& access;
  const Reachability& reachability;
  WorkQueues& queues;
  Metrics& metrics;
  Publisher& publisher;
  DeskFeed& desks;                ///< only on Queue::rooms
  SummaryCache& summaries;        ///< only on Queue::summaries
  SeriesCache* series = nullptr;  ///< only on Queue::summaries
  Library* library = nullptr;
  DerivationJobs* derivations = nullptr;
  RoomHub* rooms = nullptr;  ///< only on Queue::rooms
  Sources* sources = nullptr;
};

/// A handler as a free function.
using ApiHandler = Response (*)(Api& api, const Request& request);

inline Handler with_api(Api& api, ApiHandler handler) {
  return [&api, handler](const Request& request) { return handler(api, request); };
}

/// The same, run on a queue.
inline Handler with_api(Api& api, Queue queue, ApiHandler handler) {
  return [&api, queue, handler](const Request& request) {
    return on(queue, [&api, &request, handler] { return handler(api, request); });
  };
}

/// Every route that the settings call for, by way of the functions below.
void add_routes(Router& router, Api& api);

void add_validation_routes(Router& router, Api& api);
void add_health_routes(Router& router, Api& api);
void add_package_routes(Router& router, Api& api);
void add_chart_routes(Router& router, Api& api);
void add_derived_file_routes(Router& router, Api& api);
void add_playtest_routes(Router& router, Api& api);
void add_feedback_routes(Router& router, Api& api);
void add_replay_routes(Router& router, Api& api);
void add_room_routes(Router& router, Api& api);
void add_server_routes(Router& router, Api& api);
void add_source_routes(Router& router, Api& api);
void add_app_routes(Router& router);

/// The `sources` message for the DeskFeed.
std::string sources_message(const std::vector<ListedSource>& sources);

}  // namespace chartd::server
