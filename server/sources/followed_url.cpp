#include <algorithm>
#include <utility>

#include "common/base/back_off.hpp"
#include "common/base/sleep.hpp"
#include "common/check/timed_request.hpp"
#include "common/net/http_client.hpp"
#include "common/time/local_clock.hpp"
#include "server/sources/source.hpp"

namespace chartd::server {
namespace {

using namespace std::chrono_literals;
using State = SourceStatus::State;

constexpr std::chrono::milliseconds kFollowTimeout = 10s;
/// About 50 KB/s, which the worst usable Wi-Fi exceeds.
constexpr std::uint64_t kLeastBytesPerTimeout = std::uint64_t{512} * 1024;
constexpr std::chrono::minutes kLongestDownload(10);
constexpr Micros kShortestPollInterval = 1s;
constexpr Micros kLongestPollInterval = 10s;
/// Without an ETag each poll is a full download, which must leave the network to the players.
constexpr int kSleepPerPollTime = 4;
constexpr int kHttpOk = 200;
constexpr int kHttpNotModified = 304;

/// RPE's server is not documented. This asks only for a plain GET, and tells a new package from
/// the last by its hash. An ETag saves the transfer where there is one.
class Follower {
 public:
  explicit Follower(const SourceContext& context)
      : context_(context), url_(parse_web_url(context.source.place).value()) {
    if (const auto delivery = context.last_delivery()) last_delivered_ = delivery->chart;
    if (url_.target == "/" || url_.target.starts_with("/?")) url_.target.insert(1, "test.pez");
  }

  /// Returns how long to wait at the least. A package that cannot be stored is fetched less and
  /// less often.
  Micros poll() try {
    download();
    back_off_ = {};
    return {};
  } catch (const NetworkError& failure) {
    if (!context_.stop.stop_requested()) wait(describe(failure));
    return {};
  } catch (const std::exception& failure) {
    if (context_.stop.stop_requested()) return {};
    context_.set_status({.state = State::error, .message = describe(failure)});
    return back_off_.next_wait();
  }

 private:
  void download() {
    HashedFileWriter file(context_.library.folder().incoming());
    const auto take_bytes = [&, began = local_now()](std::string_view bytes) {
      check_duration(local_now() - began);
      append_within_limit(file, bytes);
    };
    HttpCall call{.sink = take_bytes,
                  .timeout = kFollowTimeout,
                  .stop = context_.stop,
                  .least_bytes_per_timeout = kLeastBytesPerTimeout};
    if (!etag_.empty()) call.headers.emplace_back("If-None-Match", etag_);
    const HttpReply reply = http_call(url_, call);
    if (reply.status == kHttpNotModified) return;
    if (reply.status != kHttpOk) return wait(say("it answers {}", "它返回了 {}", reply.status));
    take(file.finish());
    etag_ = reply.header("etag");
  }

  /// A save cannot arrive during a long download, so the state must not say that all is well.
  void check_duration(Micros duration) {
    if (duration > kLongestDownload) {
      throw NetworkError(say("the download takes over {} minutes", "下载超过了 {} 分钟",
                             kLongestDownload.count()));
    }
    if (duration > kFollowTimeout && !is_waiting_) wait({"the download is slow", "下载较慢"});
  }

  void append_within_limit(HashedFileWriter& file, std::string_view bytes) const {
    const std::int64_t limit = context_.library.limits().max_upload_bytes;
    if (std::cmp_greater(file.size() + bytes.size(), limit)) {
      throw UserError(
          say("The package is over {} bytes. Make it smaller, or raise the setting "
              "max_upload_bytes.",
              "谱面包超过了 {} 字节。请缩小它，或调高设置项 max_upload_bytes。", limit));
    }
    file.append(bytes);
  }

  void wait(const Text& reason) {
    etag_.clear();
    context_.set_status(
        {.state = State::waiting,
         .message = say("Waiting for RPE's server: {}.", "正在等待 RPE 的服务器：{}。", reason)});
    is_waiting_ = true;
  }

  /// What RPE goes on serving must not push aside a chart that the host has picked since, be it
  /// after a restart of either.
  void take(HashedFile package) {
    const std::string id = package.sha256;
    if (last_delivered_.empty() && context_.take_for_delivered(id)) last_delivered_ = id;
    if (id == last_delivered_) {
      context_.set_status(
          {.state = State::ok,
           .message = {"It serves a package that was taken already.", "它提供的谱面包已经收过了。"},
           .chart = id});
    } else if (id != last_seen_ || is_waiting_) {
      const TimedRequest timed({.stop = context_.stop},
                               context_.settings.validation_timeout_seconds);
      const CheckRequest check{
          .cancellation = {.stop = timed.get().stop, .timeout = timed.get().timeout}};
      const auto verdict =
          context_.publisher.publish(std::move(package), check, context_.arrival());
      last_delivered_ = context_.show_verdict(verdict).value_or(last_delivered_);
    }
    last_seen_ = id;
    is_waiting_ = false;
  }

  const SourceContext& context_;
  WebUrl url_;
  std::string etag_;
  std::string last_seen_;
  std::string last_delivered_;
  BackOff back_off_;
  bool is_waiting_ = false;
};

}  // namespace

void follow_url(const SourceContext& context) {
  Follower follower(context);
  Micros interval{};
  do {
    const LocalTime began = local_now();
    const Micros least = follower.poll();
    interval = std::clamp<Micros>(kSleepPerPollTime * (local_now() - began), kShortestPollInterval,
                                  kLongestPollInterval);
    interval = std::max(interval, least);
  } while (sleep_unless_stopped(interval, context.stop));
}

}  // namespace chartd::server
