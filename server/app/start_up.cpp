#include "server/app/start_up.hpp"

#include <optional>

#include "common/os/machine.hpp"
#include "server/app/port_choice.hpp"
#include "server/app/running_server.hpp"
#include "server/app/server.hpp"
#include "server/library/recovery.hpp"
#include "server/platform/process.hpp"

namespace chartd::server {

void start_serving(Invocation invocation) {
  Settings& settings = invocation.settings;
  os::allow_many_open_files();
  prepare_process_for_serving();
  const DroppedPaths dropped = sort_dropped_paths(invocation.paths);

  std::optional<Library> library;
  try {
    if (!settings.validate_only) library.emplace(settings);
  } catch (const DataFolderInUse&) {
    if (!settings.open && invocation.paths.empty()) throw;
    return hand_over_to_running_server(settings, dropped);
  }

  Network network;
  ChosenPort port = choose_port(network, invocation, library ? &library->folder() : nullptr);
  if (library) {
    if (settings.token.empty()) {
      settings.token = library->reserve().spend_if_needed(
          [&] { return stored_token(library->folder().root()); });
    }
    adopt_unlisted_packages(*library);
  }
  serve({.settings = settings,
         .network = network,
         .library = library ? &*library : nullptr,
         .dropped = dropped,
         .rpe_server = port.rpe_server},
        std::move(port.sockets));
}

}  // namespace chartd::server
