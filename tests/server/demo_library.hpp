#pragma once

#include <string>

#include "common/os/path.hpp"
#include "server/app/dropped_paths.hpp"
#include "server/library/derivation_jobs.hpp"
#include "server/library/publisher.hpp"
#include "server/runtime/thread_pools.hpp"
#include "tests/support/paths.hpp"

namespace chartd::server {

/// A real library that holds the demo, with real threads.
struct DemoLibrary {
  DemoLibrary() {
    publish_demo(library, publisher);
    id = library.current()->id;
  }
  ~DemoLibrary() { pools.join(); }

  test::TempDir folder;
  Settings settings{.data_dir = os::to_utf8(folder.path()), .workers = 1};
  Library library{settings};
  Network network;
  Metrics metrics;
  ThreadPools pools{settings, network};
  DerivationJobs jobs{library, pools};
  Publisher publisher{settings, metrics, &jobs, &library};
  std::string id;
};

}  // namespace chartd::server
