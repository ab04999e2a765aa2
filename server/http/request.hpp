#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/language.hpp"
#include "common/net/address.hpp"
#include "common/net/url.hpp"

namespace chartd::server {

class Upload;

struct Request {
  std::string method;
  std::string raw_target;
  Target target;
  NamedValues headers;      ///< names in lower case; a repeated header is joined into one
  IpAddress peer;           ///< the other end of the connection
  IpAddress local_address;  ///< this end

  // Set once the request is admitted.
  IpAddress client;  ///< the peer, or the address that a trusted proxy forwards for
  bool is_host = false;
  bool is_from_this_machine = false;    ///< as far as its address and headers show
  bool is_local_host = false;           ///< the host, and surely on this machine
  std::vector<std::string> parameters;  ///< what the route's {placeholders} matched

  std::string body;                ///< for a route that takes JSON
  std::shared_ptr<Upload> upload;  ///< for a route that takes a file

  std::optional<std::string_view> header(std::string_view name) const;
  std::optional<std::string_view> query(std::string_view name) const;

  /// The target without its query, which may hold the guest code.
  std::string_view path() const;

  /// For the answer's messages: `?lang=` if that is one of ours, else by Accept-Language.
  Language language() const;
};

}  // namespace chartd::server
