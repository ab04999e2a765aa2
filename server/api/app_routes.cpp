#include "server/api/api.hpp"

namespace chartd::server {

void add_app_routes(Router& router, Api& /*api*/) {
  router.add({"GET", "/", Audience::anyone, Body::none, [](const Request&) {
                return typed_response("text/html; charset=utf-8",
                                      "<!doctype html><title>chartd</title>"
                                      "<a href=\"/test.pez\">Download the current chart</a>\n");
              }});
}

}  // namespace chartd::server
