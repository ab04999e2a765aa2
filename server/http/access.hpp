#pragma once

#include <set>
#include <string>
#include <vector>

#include "server/http/request.hpp"
#include "server/http/router.hpp"
#include "server/runtime/settings.hpp"

namespace chartd::server {

/// Decides who is asking, and whether they may. Safe on any thread.
class Access {
 public:
  /// `settings.token` must be the token in use.
  Access(const Settings& settings, const std::string& machine_name);

  /// Sets the request's `client`, and the flags that say who it is from.
  void identify(Request& request) const;

  /// Refuses a `Host` that another site could have pointed at this machine.
  Outcome<> check_host(const Request& request) const;
  Outcome<> authorize(const Request& request, const Route& route) const;

  /// The value for Access-Control-Allow-Origin, if the request's site may read.
  std::optional<std::string> readable_by(const Request& request) const;

  /// Whether a connection from here is free of the limits for each address before it has asked
  /// anything: it is the host's, or carries many clients.
  bool is_trusted_peer(const IpAddress& peer) const;

  bool is_token(std::string_view text) const;
  /// The Set-Cookie value that makes a browser the host.
  std::string host_cookie(const Request& request) const;

 private:
  bool is_proxy(const IpAddress& address) const;
  IpAddress client_of(const Request& request) const;
  bool has_foreign_origin(const Request& request) const;
  bool has_credentials(const Request& request) const;

  const Settings& settings_;
  std::string cookie_name_;
  std::string cookie_value_;
  std::string public_origin_;
  std::set<std::string, std::less<>> host_names_;
  std::set<std::string, std::less<>> cors_origins_;
  std::vector<IpNetwork> proxies_;
};

}  // namespace chartd::server
