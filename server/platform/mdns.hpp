#pragma once

#include <memory>

namespace chartd::server {

/// Announces the server as _chartd._tcp and _http._tcp while it lives. Where Avahi does not run it
/// stays quiet, and it announces once Avahi starts. On Windows it does nothing.
class MdnsAnnouncement {
 public:
  explicit MdnsAnnouncement(int port);
  ~MdnsAnnouncement();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace chartd::server
