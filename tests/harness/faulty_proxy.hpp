#pragma once

#include <atomic>
#include <deque>
#include <list>
#include <string>
#include <thread>

#include "common/time/instants.hpp"
#include "tests/harness/raw_socket.hpp"
#include "tests/support/network_model.hpp"

namespace chartd::test {

/// One client's bad network: a TCP proxy on loopback that delays bytes as a profile says.
class FaultyProxy {
 public:
  FaultyProxy(int server_port, const NetworkProfile& profile, std::uint64_t seed);

  std::string url() const { return "http://127.0.0.1:" + std::to_string(listener_.port()); }
  int connections_made() const { return connections_made_; }

  /// While stalled, nothing gets through and nothing is closed.
  void set_stalled(bool stalled) { is_stalled_ = stalled; }
  /// Closes all connections, and drops what is on its way.
  void cut();

 private:
  struct Packet {
    double due_ms;
    std::string bytes;  ///< empty for the end of the stream
  };
  struct Side {
    RawSocket socket;
    std::deque<Packet> sent;  ///< by this side, and not yet delivered
    bool has_ended = false;
  };
  using Link = std::array<Side, 2>;  ///< the client, then the server

  void run(const std::stop_token& stop);
  void wait_for_work();
  /// False once the link is over.
  bool carry(Side& from, Side& to, Direction direction);
  double now_ms() const;

  ListeningSocket listener_;
  int server_port_;
  NetworkModel network_;
  LocalTime start_;
  std::list<Link> links_;
  std::atomic<bool> is_stalled_ = false;
  std::atomic<bool> must_cut_ = false;
  std::atomic<int> connections_made_ = 0;
  std::jthread thread_;
};

}  // namespace chartd::test
