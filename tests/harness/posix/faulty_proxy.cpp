#include "tests/harness/faulty_proxy.hpp"

#include <poll.h>
#include <sys/socket.h>

#include "common/time/local_clock.hpp"

namespace chartd::test {

FaultyProxy::FaultyProxy(int server_port, const NetworkProfile& profile, std::uint64_t seed)
    : server_port_(server_port),
      network_(profile, seed),
      start_(local_now()),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void FaultyProxy::cut() {
  must_cut_ = true;
  must_cut_.wait(true);
}

double FaultyProxy::now_ms() const { return to_seconds(local_now() - start_) * 1000; }

void FaultyProxy::run(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    wait_for_work();
    if (must_cut_) {
      links_.clear();
      must_cut_ = false;
      must_cut_.notify_all();
    }
    std::erase_if(links_, [this](Link& link) {
      return !carry(link[0], link[1], Direction::up) || !carry(link[1], link[0], Direction::down);
    });
  }
}

void FaultyProxy::wait_for_work() {
  std::vector<pollfd> watched{{listener_.descriptor(), POLLIN, 0}};
  double wait_ms = 10;
  for (const Link& link : links_) {
    for (const Side& side : link) {
      if (!side.has_ended) watched.push_back({side.socket.descriptor(), POLLIN, 0});
      if (!side.sent.empty() && !is_stalled_)
        wait_ms = std::min(wait_ms, side.sent.front().due_ms - now_ms());
    }
  }
  const timespec wait{0, static_cast<long>(std::max(0.0, wait_ms) * 1e6)};
  ::ppoll(watched.data(), watched.size(), &wait, nullptr);
  if (watched.front().revents == 0) return;
  if (auto client = listener_.accept()) {
    try {
      links_.push_back({Side{std::move(*client)}, Side{RawSocket(server_port_)}});
      ++connections_made_;
    } catch (const std::system_error&) {
      // Ignored: the server is down, and the client is hung up on.
    }
  }
}

bool FaultyProxy::carry(Side& from, Side& to, Direction direction) {
  std::array<char, 16384> block;
  const ssize_t count = ::recv(from.socket.descriptor(), block.data(), block.size(), MSG_DONTWAIT);
  if (!from.has_ended && (count >= 0 || errno != EAGAIN)) {
    from.has_ended = count <= 0;
    from.sent.push_back({network_.arrival(direction, now_ms()),
                         std::string(block.data(), std::max<ssize_t>(count, 0))});
  }
  while (!is_stalled_ && !from.sent.empty() && from.sent.front().due_ms <= now_ms()) {
    if (from.sent.front().bytes.empty() || !to.socket.send(from.sent.front().bytes)) return false;
    from.sent.pop_front();
  }
  return true;
}

}  // namespace chartd::test
