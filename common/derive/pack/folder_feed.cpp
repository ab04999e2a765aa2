#include "common/derive/pack/folder_feed.hpp"

#include <optional>
#include <string>
#include <utility>

#include "common/base/sleep.hpp"
#include "common/base/stop.hpp"
#include "common/base/user_error.hpp"
#include "common/derive/pack/folder_watch.hpp"
#include "common/derive/pack/pack.hpp"
#include "common/time/local_clock.hpp"

namespace chartd {
namespace {

class Feeder {
 public:
  explicit Feeder(const FolderFeed& feed) : feed_(feed), watch_(feed.request.path) {}

  /// Returns how long to sleep before the next poll.
  Micros poll() {
    const LocalTime began = local_now();
    const std::optional<FolderWatch::Save> save = watch_.poll(began);
    const Micros sleep = FolderWatch::sleep_after(local_now() - began);
    if (!watch_.sees_a_chart()) {
      tell_trouble(
          {"No chart folder is there. Waiting for one.", "那里还没有谱面文件夹，正在等待。"});
    }
    try {
      if (save) deliver(*save);
    } catch (const std::exception& failure) {
      watch_.retry(local_now());
      delivered_id_.reset();
      if (!feed_.request.stop.stop_requested()) tell_trouble(describe(failure));
    }
    return sleep;
  }

 private:
  void deliver(const FolderWatch::Save& save) {
    InspectRequest request = feed_.request;
    request.path = save.folder;
    os::TempPath package(feed_.temp_folder);
    const Report report = pack_folder(request, package.path(), os::Readers::owner).report;
    throw_if_stopped(request.stop);
    if (save.is_recheck && delivered_id_ == report.id) return;
    if (report.ok) {
      feed_.on_package(std::move(package));
    } else {
      feed_.on_broken(report);
    }
    delivered_id_ = report.id;
    last_trouble_.clear();
  }

  void tell_trouble(const Text& trouble) {
    if (trouble.english == last_trouble_) return;
    last_trouble_ = trouble.english;
    feed_.on_trouble(trouble);
  }

  const FolderFeed& feed_;
  FolderWatch watch_;
  std::optional<std::string> delivered_id_;  ///< of the last save, if it got through
  std::string last_trouble_;
};

}  // namespace

void run_folder_feed(const FolderFeed& feed) {
  Feeder feeder(feed);
  while (!feed.request.stop.stop_requested()) {
    sleep_unless_stopped(feeder.poll(), feed.request.stop);
  }
}

}  // namespace chartd
