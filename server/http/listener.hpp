#pragma once

#include <memory>
#include <vector>

#include "common/system/files.hpp"
#include "server/http/site.hpp"

namespace boost::asio {
class io_context;
}

namespace chartd::server {

/// Listening sockets that nothing accepts from yet.
struct ListeningSockets {
  std::vector<Descriptor> sockets;
  int port = 0;
};

/// Takes the sockets of a systemd socket unit, or else listens as the settings say. Throws a
/// std::runtime_error that tells the user what to do.
ListeningSockets listen(const Settings& settings);

/// Accepts connections and keeps their time limits. For the HTTP thread alone.
class Listener {
 public:
  Listener(boost::asio::io_context& context, Site& site, ListeningSockets sockets);
  ~Listener();

  /// Stops accepting, and lets the requests that are under way finish.
  void wind_down();
  bool has_connections() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace chartd::server
