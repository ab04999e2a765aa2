#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/http/request.hpp"
#include "server/http/response.hpp"

namespace chartd::server {

/// Who may use a route.
enum class Audience {
  anyone,    ///< also without the guest code; it must reveal nothing
  guest,     ///< with the guest code, if there is one
  uploader,  ///< the host, and with `open_uploads` every guest
  host,
  local_host,  ///< the host, on the PC that runs chartd
};

enum class Body { none, json, file };

/// Runs on the HTTP strand, so it must not wait; it continues elsewhere with on().
using Handler = std::function<Response(const Request&)>;

struct Route {
  std::string method;   ///< GET also answers HEAD
  std::string pattern;  ///< "{name}" matches one segment, and a final "{name...}" all the rest
  Audience audience = Audience::host;
  Body body = Body::none;
  Handler handler;
  /// A POST that changes nothing, which the sites of `cors_origins` may therefore send.
  bool is_read_only = false;
};

class Router {
 public:
  /// Of two routes that match, the one added first wins.
  void add(Route route);

  /// The request's route, or null. Sets the request's parameters.
  const Route* find(Request& request) const;

  /// The methods that the request's path takes, as `Allow` lists them; empty for an unknown path.
  std::string allowed_methods(const Request& request) const;

  std::vector<const Route*> routes() const;

 private:
  struct Entry {
    Route route;
    std::vector<std::string> segments;
  };
  std::vector<Entry> entries_;
};

}  // namespace chartd::server
