#include "server/app/server.hpp"

#include <boost/asio/post.hpp>

#include <atomic>
#include <iostream>
#include <thread>

#include "common/base/sleep.hpp"
#include "common/os/console.hpp"
#include "common/os/machine.hpp"
#include "common/os/signals.hpp"
#include "server/api/api.hpp"
#include "server/app/banner.hpp"
#include "server/app/running_server.hpp"
#include "server/http/listener.hpp"
#include "server/platform/mdns.hpp"
#include "server/platform/service_manager.hpp"
#include "server/playtest/series/series_cache.hpp"
#include "server/rooms/room_storage.hpp"
#include "server/runtime/log.hpp"
#include "server/runtime/thread_pools.hpp"
#include "server/sources/remembered_sources.hpp"

namespace chartd::server {
namespace {

using namespace std::chrono_literals;

constexpr Micros kAddressCheckInterval = 2s;
constexpr Micros kStopCheckInterval = 10ms;
/// How long requests may go on after a stop signal. Then their jobs are cancelled.
constexpr Micros kGracePeriod = 7s;
/// For the last replies and WebSocket messages to leave.
constexpr Micros kFlushTime = 1s;

/// Puts the parts together. A member may refer to those above it.
class Server {
 public:
  Server(const ServerSetup& setup, ListeningSockets sockets)
      : setup_(setup), reachability_(settings_, sockets.port) {
    add_routes(router_, api_);
    listener_.emplace(network_, site_, std::move(sockets));
  }

  ~Server() {
    address_watcher_ = {};
    pools_.join();
    if (sources_) sources_->stop();
    if (library_ != nullptr) library_->on_change({});
  }

  void run() {
    if (library_ != nullptr) start_library();
    const os::StopSignals signals(
        [this] { boost::asio::post(network_.http_strand(), [this] { on_stop_signal(); }); });
    if (const auto interval = watchdog_interval()) {
      // The sign of life passes through both strands, which must never hang.
      repeat(network_.http_strand(), *interval, [this] { on_rooms_strand(notify_alive); });
    }
    std::cout << banner(settings_, reachability_, is_terminal_) << std::flush;
    if (library_ != nullptr) start_sources_and_desk();
    notify_ready();
    network_.run();
  }

 private:
  std::unique_ptr<RoomHub> open_rooms() {
    if (library_ == nullptr) return nullptr;
    Store& store = library_->store();
    return std::make_unique<RoomHub>(
        settings_.rooms, clock_.epoch(), room_storage(store, pools_), saved_rooms(store),
        room_chart(store.read(catalogue::current), store.read(catalogue::is_current_from_guest)));
  }

  std::unique_ptr<Sources> make_sources() {
    if (library_ == nullptr) return nullptr;
    const auto tell_rooms = [this](const std::vector<ListedSource>& sources) {
      on_rooms_strand([this, message = sources_message(sources)] {
        desks_.publish_sources(message);
        rooms_->announce_library();
      });
    };
    return std::make_unique<Sources>(settings_, *library_, publisher_, tell_rooms);
  }

  void start_library() {
    library_->on_change([this](const Library::Change& change) {
      on_rooms_strand([this, change] {
        rooms_->library_changed(room_chart(change.current, change.is_current_from_guest),
                                change.removed, clock_.now());
      });
    });
    repeat(network_.rooms_strand(), RoomHub::kTickInterval, [this] { rooms_->tick(clock_.now()); });
    library_->reserve().spend_if_needed([this] {
      for (const Source& folder : setup_.dropped.folders)
        remember_source(library_->folder(), folder);
    });
    for (const std::filesystem::path& package : setup_.dropped.packages) {
      publish_dropped_package(package, settings_, *library_, publisher_);
    }
    if (settings_.demo) publish_demo(*library_, publisher_);
    address_file_.emplace(library_->folder().root(), loopback_url(), library_->reserve());
  }

  /// These print, so they come after the banner.
  void start_sources_and_desk() {
    std::vector<ListedSource> sources;
    sources.reserve(setup_.dropped.folders.size() + 1);
    for (const Source& folder : setup_.dropped.folders) sources.push_back({.source = folder});
    if (setup_.rpe_server) {
      sources.push_back({.source = {.kind = FeedKind::follow, .place = *setup_.rpe_server},
                         .origin = SourceOrigin::start_up});
    }
    sources_->start(sources);
    address_watcher_ = std::jthread([this](const std::stop_token& stop) { watch_addresses(stop); });
    const auto bound = parse_address(settings_.bind);
    if (settings_.mdns && !(bound && bound->is_loopback())) {
      announcement_.emplace(reachability_.port());
    }
    if (settings_.open) open_desk(settings_, loopback_url());
  }

  std::string loopback_url() const {
    return local_url(settings_, reachability_.port(), "127.0.0.1");
  }

  void watch_addresses(const std::stop_token& stop) {
    while (sleep_unless_stopped(kAddressCheckInterval, stop)) {
      const std::string best = reachability_.addresses().front().url;
      if (!reachability_.refresh()) continue;
      on_rooms_strand([this] { desks_.announce_server(); });
      if (reachability_.addresses().front().url == best) continue;
      std::cout << new_address_notice(settings_, reachability_, is_terminal_) << std::flush;
    }
  }

  void on_other_device() {
    if (reachability_.note_other_device()) on_rooms_strand([this] { desks_.announce_server(); });
  }

  void on_rooms_strand(std::function<void()> work) {
    boost::asio::post(network_.rooms_strand(), std::move(work));
  }

  /// The first signal lets requests finish. A second ends their grace period at once.
  void on_stop_signal() {
    const ServerTime now = clock_.now();
    if (grace_ends_at_) {
      grace_ends_at_ = std::min(*grace_ends_at_, now);
      return;
    }
    grace_ends_at_ = now + kGracePeriod;
    log_info({"Stopping", "正在退出"});
    notify_stopping();
    listener_.value().wind_down();
    on_rooms_strand([this] {
      if (rooms_) rooms_->close(clock_.now());
      are_rooms_closed_ = true;
    });
    repeat(network_.http_strand(), kStopCheckInterval, [this, now] { stop_when_quiet(now); });
  }

  void stop_when_quiet(ServerTime signalled_at) {
    const ServerTime now = clock_.now();
    const ServerTime grace_ends_at = grace_ends_at_.value();
    if (now >= grace_ends_at) pools_.cancel_jobs();
    const bool has_only_websockets = !listener_.value().has_connections();
    const bool is_quiet =
        *metrics_.connections == 0 || (has_only_websockets && now > signalled_at + kFlushTime);
    if ((are_rooms_closed_ && is_quiet) || now > grace_ends_at + kFlushTime) network_.stop();
  }

  const ServerSetup& setup_;
  const Settings& settings_ = setup_.settings;
  Network& network_ = setup_.network;
  Library* library_ = setup_.library;
  const bool is_terminal_ = os::is_terminal(os::Stream::output);
  Reachability reachability_;
  ServerClock clock_;
  Metrics metrics_;
  ThreadPools pools_{settings_, network_};
  Access access_{settings_, os::host_name()};
  std::unique_ptr<DerivationJobs> derivations_ =
      library_ != nullptr ? std::make_unique<DerivationJobs>(*library_, pools_) : nullptr;
  Publisher publisher_{settings_, metrics_, derivations_.get(), library_};
  SummaryCache summaries_;
  SeriesCache series_;
  DeskFeed desks_;
  std::unique_ptr<RoomHub> rooms_ = open_rooms();
  std::unique_ptr<Sources> sources_ = make_sources();
  Api api_{.settings = settings_,
           .clock = clock_,
           .access = access_,
           .reachability = reachability_,
           .queues = pools_,
           .metrics = metrics_,
           .publisher = publisher_,
           .desks = desks_,
           .summaries = summaries_,
           .series = &series_,
           .library = library_,
           .derivations = derivations_.get(),
           .rooms = rooms_.get(),
           .sources = sources_.get()};
  Router router_;
  Site site_{.settings = settings_,
             .clock = clock_,
             .router = router_,
             .access = access_,
             .queues = pools_,
             .metrics = metrics_,
             .upload_folder = library_ != nullptr ? library_->folder().incoming()
                                                  : std::filesystem::temp_directory_path(),
             .on_other_device = [this] { on_other_device(); }};
  std::optional<Listener> listener_;
  std::optional<MdnsAnnouncement> announcement_;
  std::optional<AddressFile> address_file_;
  std::jthread address_watcher_;
  std::optional<ServerTime> grace_ends_at_;  ///< for the HTTP strand alone
  std::atomic<bool> are_rooms_closed_ = false;
};

}  // namespace

void serve(const ServerSetup& setup, ListeningSockets sockets) {
  Server(setup, std::move(sockets)).run();
}

}  // namespace chartd::server
