#include "client/lib/room_session.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include <condition_variable>
#include <future>
#include <mutex>
#include <random>
#include <thread>

#include "client/lib/requests.hpp"
#include "client/lib/room_follower.hpp"
#include "client/lib/websocket.hpp"
#include "common/time/local_clock.hpp"

namespace chartd::client {

namespace asio = boost::asio;
using namespace std::chrono_literals;

class Network {
 public:
  ~Network() { context.stop(); }

  asio::io_context context{1};

 private:
  asio::executor_work_guard<asio::io_context::executor_type> work_ = make_work_guard(context);
  std::jthread thread_{[this] { context.run(); }};
};

std::shared_ptr<Network> make_network() { return std::make_shared<Network>(); }

/// Joins a RoomFollower to a socket. All but `mutex`, `changed` and `follower` belongs to the
/// network's thread.
class RoomSession::Link : public std::enable_shared_from_this<Link> {
 public:
  Link(asio::io_context& context, Endpoint endpoint, const JoinOptions& options)
      : follower(options),
        context_(context),
        endpoint_(std::move(endpoint)),
        path_("/api/v1/rooms/" + percent_encoded(options.room) + "/ws"),
        on_timeline_(options.on_timeline),
        timer_(context) {
    url_of(endpoint_);  // throws for a bad address, on the caller's thread
  }

  void post(std::function<void(Link&)> work) {
    asio::post(context_, [self = shared_from_this(), work = std::move(work)] { work(*self); });
  }

  void connect() {
    socket_ = WebSocket::open(context_, endpoint_, path_,
                              {.on_open = [this] { on_open(); },
                               .on_message = [this](auto text) { on_message(text); },
                               .on_end = [this](const Error& reason) { retry(reason); }});
    after(kConnectTimeout, &Link::give_up);
  }

  void send_due() {
    std::unique_lock lock(mutex);
    if (!follower.state().connected) return;
    const LocalTime now = local_now();
    const bool is_stalled = follower.is_stalled(now);
    const std::vector<ClientMessage> due = follower.take_due(now);
    const Micros wait = follower.next_due() - now;
    lock.unlock();
    if (is_stalled) return give_up();
    for (const ClientMessage& message : due) send(message);
    after(wait, &Link::send_due);
  }

  void send(const ClientMessage& message) {
    if (is_open_) socket_->send(encode(message));
  }

  void leave(const std::function<void()>& done) {
    is_open_ = false;
    on_timeline_ = {};
    after(kGoodbyeTimeout, &Link::drop);
    if (!socket_) return done();
    socket_->leave(done);
  }

  std::mutex mutex;
  std::condition_variable changed;
  RoomFollower follower;

  static constexpr Micros kGoodbyeTimeout = 300ms;

 private:
  static constexpr Micros kConnectTimeout = 5s;

  /// There is one next step at a time: this replaces the one that was planned.
  void after(Micros wait, void (Link::*step)()) {
    timer_.expires_after(wait);
    timer_.async_wait(
        [self = shared_from_this(), step, step_number = ++latest_step_](boost::system::error_code) {
          if (step_number == self->latest_step_) (self.get()->*step)();
        });
  }

  template <typename Change>
  void update(Change change) {
    const std::lock_guard lock(mutex);
    change();
    changed.notify_all();
  }

  void on_open() {
    is_open_ = true;
    update([this] { follower.connected(local_now()); });
    send_due();
  }

  void on_message(std::string_view text) {
    const LocalTime arrived = local_now();
    const Result<ServerMessage> message = decode_server_message(text);
    if (!message) return;
    update([&] { follower.receive(*message, arrived); });
    if (std::holds_alternative<Welcome>(*message)) send_due();
    const auto* timeline = std::get_if<Timeline>(&*message);
    if (timeline != nullptr && on_timeline_) on_timeline_(*timeline, arrived);
  }

  void drop() {
    is_open_ = false;
    if (socket_) std::exchange(socket_, nullptr)->drop();
  }

  void give_up() {
    retry(unreachable_error(endpoint_, {"it has fallen silent", "对方不再发来消息"}));
  }

  void retry(const Error& reason) {
    drop();
    Micros wait{};
    update(
        [&] { wait = follower.disconnected(reason, std::uniform_real_distribution()(random_)); });
    after(wait, &Link::connect);
  }

  asio::io_context& context_;
  Endpoint endpoint_;
  std::string path_;
  std::function<void(const Timeline&, LocalTime)> on_timeline_;
  asio::steady_timer timer_;
  std::uint64_t latest_step_ = 0;
  std::minstd_rand random_{std::random_device()()};
  std::shared_ptr<WebSocket> socket_;
  bool is_open_ = false;
};

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is public, and must stay.
RoomSession::RoomSession(const Endpoint& endpoint, JoinOptions options)
    : network_(options.network ? options.network : make_network()),
      link_(std::make_shared<Link>(network_->context, endpoint, options)) {
  link_->post(&Link::connect);
}

// NOLINTNEXTLINE(bugprone-exception-escape): it cannot end the callbacks if memory has run out.
RoomSession::~RoomSession() {
  // The promises are shared, since the network's thread may hold them after this has returned.
  const auto callbacks_ended = std::make_shared<std::promise<void>>();
  const auto goodbye_sent = std::make_shared<std::promise<void>>();
  const std::future<void> no_more_callbacks = callbacks_ended->get_future();
  const std::future<void> goodbye = goodbye_sent->get_future();
  link_->post([callbacks_ended, goodbye_sent](Link& link) {
    link.leave([goodbye_sent] { goodbye_sent->set_value(); });
    callbacks_ended->set_value();
  });
  no_more_callbacks.wait();
  goodbye.wait_for(Link::kGoodbyeTimeout);
}

bool RoomSession::wait_until_synced(std::chrono::milliseconds timeout) {
  std::unique_lock lock(link_->mutex);
  const RoomState& state = link_->follower.state();
  const auto is_refused = [&] {
    if (!state.error) return false;
    const bool is_client_error = state.error->status() / 100 == 4;
    return state.connected ? state.error->code() == "room-full" : is_client_error;
  };
  const auto is_synced = [&] { return state.connected && state.synced; };
  link_->changed.wait_for(lock, timeout, [&] { return is_synced() || is_refused(); });
  if (state.error && (is_refused() || !state.connected)) throw Error(*state.error);
  return is_synced();
}

std::optional<Moment> RoomSession::frame() {
  const std::lock_guard lock(link_->mutex);
  return link_->follower.frame(local_now());
}

TimeService RoomSession::time_service() const {
  const std::lock_guard lock(link_->mutex);
  return link_->follower.time_service();
}

RoomState RoomSession::state() const {
  const std::lock_guard lock(link_->mutex);
  return link_->follower.state();
}

void RoomSession::report(const Status& status) {
  const std::lock_guard lock(link_->mutex);
  link_->follower.report(status);
  link_->post(&Link::send_due);
}

bool RoomSession::control(const RoomControl& control) {
  const std::lock_guard lock(link_->mutex);
  if (!link_->follower.state().connected) return false;
  link_->post([control](Link& link) { link.send(control); });
  return true;
}

}  // namespace chartd::client
