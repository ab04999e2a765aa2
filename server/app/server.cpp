#include "server/app/server.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <unistd.h>

#include <iostream>

#include "server/api/api.hpp"
#include "server/app/banner.hpp"
#include "server/platform/mdns.hpp"
#include "server/platform/service_manager.hpp"
#include "server/rooms/room_socket.hpp"
#include "server/rooms/room_storage.hpp"
#include "server/runtime/log.hpp"
#include "server/runtime/thread_pools.hpp"
#include "server/sources/sources.hpp"

namespace chartd::server {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;
using namespace std::chrono_literals;

constexpr Micros kRoomTick = 50ms;
/// Leaves time, of the 10 s that a stop may take, for the workers to end.
constexpr Micros kGracePeriod = 8s;

/// Calls `work` on the timer's thread until that stops.
void repeat(const std::shared_ptr<asio::steady_timer>& timer, Micros interval,
            std::function<void()> work) {
  timer->expires_after(interval);
  timer->async_wait([timer, interval, work = std::move(work)](error_code) {
    repeat(timer, interval, work);
    work();
  });
}

void repeat(asio::io_context& context, Micros interval, std::function<void()> work) {
  repeat(std::make_shared<asio::steady_timer>(context), interval, std::move(work));
}

/// Puts the parts together. A member may refer to those above it.
class Server {
 public:
  Server(const Settings& settings, Library* library, ListeningSockets sockets)
      : settings_(settings), library_(library), port_(sockets.port) {
    add_routes(router_, api_);
    listener_.emplace(http_, site_, std::move(sockets));
  }

  ~Server() {
    sources_.stop();
    lanes_.stop();
    if (library_ != nullptr) library_->on_change({});
  }

  void run() {
    if (library_ != nullptr) start_library();
    signals_.async_wait([this](error_code, int) { wind_down(); });
    if (const auto interval = watchdog_interval()) {
      // The sign of life passes through both threads that must never hang.
      repeat(http_, *interval, [this] { on_rooms_thread(notify_alive); });
    }
    std::cout << banner(settings_, port_, ::isatty(STDOUT_FILENO) == 1) << std::flush;
    notify_ready();
    while (!http_.stopped()) {
      try {
        http_.run();
      } catch (const std::exception& failure) {
        log_error(failure.what());
      }
    }
  }

 private:
  std::unique_ptr<RoomHub> open_rooms() {
    if (library_ == nullptr) return nullptr;
    Store& store = library_->store();
    return std::make_unique<RoomHub>(settings_.rooms, clock_.epoch(), room_storage(store, lanes_),
                                     saved_rooms(store),
                                     room_chart(store.read(catalogue::current)));
  }

  void start_library() {
    library_->on_change([this](const Library::Change& change) {
      on_rooms_thread([this, change] {
        rooms_->library_changed(room_chart(change.current), change.removed, clock_.now());
      });
    });
    repeat(lanes_.rooms_context(), kRoomTick, [this] { rooms_->tick(clock_.now()); });
    sources_.start(settings_, *library_, publisher_,
                   [this] { on_rooms_thread([this] { rooms_->announce_library(); }); });
    const auto bound = parse_address(settings_.bind);
    if (settings_.mdns && !(bound && bound->is_loopback())) announcement_.emplace(port_);
  }

  void on_rooms_thread(std::function<void()> work) {
    lanes_.submit(Lane::rooms, [work = std::move(work)](const std::stop_token&) { work(); });
  }

  void hand_over(SocketHandover handover) {
    on_rooms_thread([this, moved = std::make_shared<SocketHandover>(std::move(handover))] {
      serve_room_socket(lanes_.rooms_context(), std::move(*moved), *rooms_, clock_,
                        settings_.rooms);
    });
  }

  void wind_down() {
    log_info("Stopping");
    notify_stopping();
    listener_->wind_down();
    on_rooms_thread([this] {
      if (rooms_) rooms_->close(clock_.now());
      are_rooms_closed_ = true;
    });
    signals_.async_wait([this](error_code, int) { http_.stop(); });
    repeat(http_, 10ms, [this, began = clock_.now()] {
      const Micros waited = clock_.now() - began;
      // A WebSocket gets a second to take its farewell.
      const bool is_quiet =
          metrics_.connections == 0 || (waited > 1s && !listener_->has_connections());
      if ((are_rooms_closed_ && is_quiet) || waited > kGracePeriod) http_.stop();
    });
  }

  const Settings& settings_;
  Library* library_;
  int port_;
  ServerClock clock_;
  Metrics metrics_;
  asio::io_context http_{1};
  asio::signal_set signals_{http_, SIGTERM, SIGINT};
  ThreadLanes lanes_{settings_, http_};
  Access access_{settings_, host_name()};
  Publisher publisher_{settings_, metrics_, library_};
  std::unique_ptr<RoomHub> rooms_ = open_rooms();
  Sources sources_;
  Api api_{settings_,  clock_,   access_,      lanes_,   metrics_,
           publisher_, library_, rooms_.get(), sources_, port_};
  Router router_;
  Site site_{
      settings_,
      clock_,
      router_,
      access_,
      lanes_,
      metrics_,
      library_ != nullptr ? library_->folder().incoming() : std::filesystem::temp_directory_path(),
      [this](SocketHandover handover) { hand_over(std::move(handover)); }};
  std::optional<Listener> listener_;
  std::optional<MdnsAnnouncement> announcement_;
  std::atomic<bool> are_rooms_closed_ = false;
};

}  // namespace

void serve(const Settings& settings, Library* library, ListeningSockets sockets) {
  Server(settings, library, std::move(sockets)).run();
}

}  // namespace chartd::server
