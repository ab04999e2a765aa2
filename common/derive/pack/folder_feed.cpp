#include "common/derive/pack/folder_feed.hpp"

#include "common/base/sleep.hpp"
#include "common/derive/pack/folder_watch.hpp"
#include "common/derive/pack/pack.hpp"
#include "common/os/temp_path.hpp"
#include "common/time/local_clock.hpp"

namespace chartd {
namespace {

class Feeder {
 public:
  explicit Feeder(const FolderFeed& feed) : feed_(feed), watch_(feed.request.path) {}

  /// Returns how long to rest.
  Micros look() {
    const LocalTime began = local_now();
    const std::optional<FolderWatch::Save> save = watch_.poll(began);
    const Micros rest = FolderWatch::rest_after(local_now() - began);
    if (!watch_.sees_a_chart()) complain("No chart folder is there. Waiting for one.");
    try {
      if (save) deliver(*save);
    } catch (const std::exception& failure) {
      watch_.retry(local_now());
      delivered_.reset();
      complain(failure.what());
    }
    return rest;
  }

 private:
  void deliver(const FolderWatch::Save& save) {
    InspectRequest request = feed_.request;
    request.path = save.folder;
    const os::TempPath package(feed_.temp_folder);
    const Inspection folder = pack_folder(request, package.path()).folder;
    if (request.stop.stop_requested() || (save.is_second_look && delivered_ == folder.id)) return;
    if (folder.has_errors()) {
      feed_.on_broken(folder);
    } else {
      feed_.on_package(package.path());
    }
    delivered_ = folder.id;
    trouble_.clear();
  }

  void complain(const std::string& trouble) {
    if (std::exchange(trouble_, trouble) != trouble) feed_.on_trouble(trouble);
  }

  const FolderFeed& feed_;
  FolderWatch watch_;
  std::optional<std::string> delivered_;  ///< the last save's id, if it got through
  std::string trouble_;
};

}  // namespace

void run_folder_feed(const FolderFeed& feed) {
  Feeder feeder(feed);
  while (sleep_unless_stopped(feeder.look(), feed.request.stop)) {
  }
}

}  // namespace chartd
