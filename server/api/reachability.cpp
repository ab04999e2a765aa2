#include "server/api/reachability.hpp"

#include "common/net/address.hpp"
#include "common/net/lan.hpp"
#include "common/net/url.hpp"

namespace chartd::server {
namespace {

bool listens_everywhere(const Settings& settings) {
  return settings.bind.empty() || settings.bind == "::" || settings.bind == "0.0.0.0";
}

bool listens_at(const Settings& settings, const os::AdapterAddress& adapter) {
  return listens_everywhere(settings) &&
         (settings.bind != "0.0.0.0" || parse_address(adapter.address).value().is_v4());
}

}  // namespace

std::string local_url(const Settings& settings, int port, std::string_view loopback) {
  return http_url(listens_everywhere(settings) ? loopback : settings.bind, port);
}

std::vector<ServerAddress> server_addresses(const Settings& settings, int port,
                                            const std::vector<os::AdapterAddress>& adapters) {
  std::vector<ServerAddress> addresses;
  if (const std::string& url = settings.public_url; !url.empty()) {
    addresses.push_back({.url = url.ends_with('/') ? url : url + "/"});
  }
  const ServerAddress local{.url = local_url(settings, port)};
  for (const os::AdapterAddress& adapter : adapters) {
    if (!listens_at(settings, adapter)) continue;
    const bool is_virtual = adapter.kind == os::AdapterKind::virtual_network;
    if (addresses.empty() && is_virtual) addresses.push_back(local);
    addresses.push_back({.url = http_url(adapter.address, port), .adapter = adapter});
  }
  if (addresses.empty()) addresses.push_back(local);
  return addresses;
}

std::string guest_link(const Settings& settings, const std::string& url) {
  return settings.guest_code.empty() ? url : url + "?code=" + percent_encoded(settings.guest_code);
}

std::string host_link(const Settings& settings, const std::string& url) {
  return url + "#token=" + percent_encoded(settings.token);
}

Reachability::Reachability(const Settings& settings, int port)
    : settings_(settings), port_(port), adapters_(lan_addresses()) {}

std::vector<ServerAddress> Reachability::addresses() const {
  const std::lock_guard lock(mutex_);
  return server_addresses(settings_, port_, adapters_);
}

bool Reachability::refresh() {
  std::vector<os::AdapterAddress> adapters = lan_addresses();
  const std::lock_guard lock(mutex_);
  if (adapters == adapters_) return false;
  adapters_ = std::move(adapters);
  return true;
}

}  // namespace chartd::server
