#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "common/os/adapters.hpp"
#include "server/runtime/settings.hpp"

namespace chartd::server {

/// One way to this server.
struct ServerAddress {
  std::string url;                            ///< ends in a slash
  std::optional<os::AdapterAddress> adapter;  ///< empty for public_url, bind and localhost
};

/// Where this machine itself reaches the server. `loopback` names it if it listens everywhere.
std::string local_url(const Settings& settings, int port, std::string_view loopback = "localhost");

/// The best first, given `adapters` as lan_addresses() ranks them. The first is never that of a
/// virtual network, which a phone cannot reach: with no other, it is the local one.
std::vector<ServerAddress> server_addresses(const Settings& settings, int port,
                                            const std::vector<os::AdapterAddress>& adapters);

/// The address to give to a player: with the guest code, if there is one.
std::string guest_link(const Settings& settings, const std::string& url);
/// The address that makes a browser the host.
std::string host_link(const Settings& settings, const std::string& url);

/// How other devices can reach the running server, and whether one has. Safe on any thread.
class Reachability {
 public:
  Reachability(const Settings& settings, int port);

  int port() const { return port_; }
  /// As of the last refresh(). Never empty.
  std::vector<ServerAddress> addresses() const;
  /// Asks the system again, which is slow on Windows. Returns whether anything has changed.
  bool refresh();

  /// Returns true only the first time.
  bool note_other_device() { return !has_seen_other_device_.exchange(true); }
  bool has_seen_other_device() const { return has_seen_other_device_; }

 private:
  const Settings& settings_;
  int port_;
  mutable std::mutex mutex_;
  std::vector<os::AdapterAddress> adapters_;
  std::atomic<bool> has_seen_other_device_ = false;
};

}  // namespace chartd::server
