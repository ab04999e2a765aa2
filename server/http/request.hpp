#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/net/url.hpp"
#include "server/http/address.hpp"

namespace chartd::server {

class Upload;

struct Request {
  std::string method;
  std::string raw_target;
  Target target;
  NamedValues headers;  ///< names in lower case; a repeated header is joined into one
  Address peer;

  // Set once the request is admitted.
  Address client;  ///< the peer, or the address that a trusted proxy forwards for
  bool is_host = false;
  std::vector<std::string> parameters;  ///< what the route's {placeholders} matched

  std::string body;                ///< for a route that takes JSON
  std::shared_ptr<Upload> upload;  ///< for a route that takes a file

  std::optional<std::string_view> header(std::string_view name) const {
    return lookup(headers, name);
  }
  std::optional<std::string_view> query(std::string_view name) const {
    return lookup(target.query, name);
  }

  /// The target without its query, which may hold the guest code.
  std::string_view path() const {
    return std::string_view(raw_target).substr(0, raw_target.find('?'));
  }

 private:
  static std::optional<std::string_view> lookup(const NamedValues& values, std::string_view name) {
    const auto found = std::ranges::find(values, name, &NamedValues::value_type::first);
    if (found == values.end()) return std::nullopt;
    return found->second;
  }
};

}  // namespace chartd::server
