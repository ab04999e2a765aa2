#pragma once

#include <functional>
#include <string>

#include "common/package/package.hpp"
#include "server/library/library.hpp"

// Reading a stored package, which may have gone or been damaged since it was stored. These are
// slow. After a stop they throw Stopped.

namespace chartd::server {

/// What a reading is about.
struct StoredPackage {
  Library& library;
  std::string id;
  std::stop_token stop;
};

/// Library::request_for(), refused if the package has gone from the disk.
Outcome<InspectRequest> stored_request(const StoredPackage& package, SpeedModelChoice model = {});

/// load() of the package, refused if that gives no chart.
Outcome<Inspection> load_stored(const StoredPackage& package, SpeedModelChoice model = {});

/// Gives `work` the open package. A Refusal that it throws becomes the failure.
Outcome<> open_stored(const StoredPackage& package,
                      const std::function<Outcome<>(const Package&)>& work);

/// For a package that is not on the disk: either its chart was removed, or its file was lost.
Failure missing_package_failure(Library& library, const std::string& id);
Failure unreadable_package_failure();

}  // namespace chartd::server
