#pragma once

#include <memory>

#include "server/http/listening.hpp"
#include "server/http/site.hpp"

namespace chartd::server {

/// Accepts connections and keeps their time limits. For the HTTP strand alone, and it must live
/// until the network has stopped.
class Listener {
 public:
  Listener(Network& network, Site& site, ListeningSockets sockets);
  ~Listener();

  /// Stops accepting, and lets the requests that are under way finish.
  void wind_down();
  bool has_connections() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace chartd::server
