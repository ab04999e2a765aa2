#include <utility>

#include "common/derive/pack/folder_feed.hpp"
#include "common/os/path.hpp"
#include "server/sources/rpe_folders.hpp"
#include "server/sources/source.hpp"
#include "server/sources/source_input.hpp"

namespace chartd::server {

void watch_folder(const SourceContext& context) {
  using State = SourceStatus::State;
  if (const auto hint = wsl_path_hint(context.source.place, os::this_system())) {
    return context.set_status({.state = State::error, .message = *hint});
  }
  // A restart is no save, and must not push aside the chart that the host has picked or dropped.
  bool is_first_after_restart = context.is_resumed;
  const auto deliver = [&](os::TempPath temp) {
    HashedFile package = hash_temp_file(std::move(temp));
    if (std::exchange(is_first_after_restart, false) && context.library.find(package.sha256)) {
      context.set_status({.state = State::ok,
                          .message = {"Nothing new has been saved.", "还没有新的保存。"},
                          .chart = package.sha256});
    } else {
      context.publish(std::move(package));
    }
  };
  run_folder_feed({
      .request = {.path = folder_to_watch(os::path_from_utf8(context.source.place)),
                  .settings = context.settings.check,
                  .stop = context.stop},
      .temp_folder = context.library.folder().incoming(),
      .on_package = deliver,
      .on_broken = [&](const Report& report) { context.show_refusal(report); },
      .on_trouble =
          [&](const Text& why) { context.set_status({.state = State::error, .message = why}); },
  });
}

}  // namespace chartd::server
