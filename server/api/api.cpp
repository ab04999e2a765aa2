#include "server/api/api.hpp"

namespace chartd::server {

void add_routes(Router& router, Api& api) {
  add_validation_routes(router, api);
  add_health_routes(router, api);
  if (api.settings.validate_only) return;
  add_server_routes(router, api);
  add_package_routes(router, api);
  add_chart_routes(router, api);
  add_derived_file_routes(router, api);
  add_source_routes(router, api);
  add_playtest_routes(router, api);
  add_feedback_routes(router, api);
  add_replay_routes(router, api);
  add_room_routes(router, api);
  add_app_routes(router);  // last, since it takes all else under /app/
}

}  // namespace chartd::server
