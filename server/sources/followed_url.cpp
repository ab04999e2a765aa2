#include <fmt/core.h>

#include "common/base/sleep.hpp"
#include "common/net/http_client.hpp"
#include "common/system/machine.hpp"
#include "server/sources/sources.hpp"

namespace chartd::server {
namespace {

using namespace std::chrono_literals;
using State = SourceStatus::State;

/// RPE's server is not documented. This asks only for a plain GET, and tells a new package from
/// the last by its hash. An ETag saves the transfer where there is one.
class Follower {
 public:
  Follower(const SourceContext& context, const std::string& url)
      : context_(context), url_(parse_web_url(url).value()) {
    if (url_.target == "/" || url_.target.starts_with("/?")) url_.target.insert(1, "test.pez");
  }

  void look() try {
    const auto upload = context_.publisher.new_upload();
    HttpCall call{.sink = [&](std::string_view bytes) { append_or_throw(*upload, bytes); },
                  .timeout = 10s,
                  .stop = context_.stop};
    if (!etag_.empty()) call.headers.emplace_back("If-None-Match", etag_);
    const HttpReply reply = http_call(url_, call);
    if (reply.status == 304) return;
    if (reply.status != 200) return wait(fmt::format("it answers {}", reply.status));
    upload->finish();
    take(*upload);
    etag_ = reply.header("etag");
  } catch (const NetworkError& failure) {
    wait(failure.what());
  } catch (const std::exception& failure) {
    context_.set_status({State::error, failure.what()});
  }

 private:
  void wait(const std::string& reason) {
    etag_.clear();
    context_.set_status({State::waiting, "Waiting for RPE's server: " + reason + "."});
    is_waiting_ = true;
  }

  /// What RPE goes on serving must not push aside a chart that the host has picked since, be it
  /// after a restart of either.
  void take(Upload& upload) {
    const bool is_stored = context_.library.find(upload.id()).has_value();
    const bool is_old = upload.id() == last_good_ || (last_seen_.empty() && is_stored);
    if (is_old) {
      context_.set_status({State::ok, "It serves a package that was taken already.", upload.id()});
    } else if (upload.id() != last_seen_ || is_waiting_) {
      context_.publish(upload, "follow");
    }
    last_seen_ = upload.id();
    if (is_old || context_.library.find(upload.id())) last_good_ = upload.id();
    is_waiting_ = false;
  }

  const SourceContext& context_;
  WebUrl url_;
  std::string etag_;
  std::string last_seen_;
  std::string last_good_;
  bool is_waiting_ = false;
};

}  // namespace

void follow_url(const SourceContext& context, const std::string& url) {
  Follower follower(context, url);
  Micros rest{};
  do {
    const LocalTime began = local_now();
    follower.look();
    // Without an ETag each look is a whole download, which must leave the network to the players.
    rest = std::clamp<Micros>(4 * (local_now() - began), 1s, 10s);
  } while (sleep_unless_stopped(rest, context.stop));
}

}  // namespace chartd::server
