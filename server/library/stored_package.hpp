#pragma once

#include <functional>
#include <memory>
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

/// For inspect() or load() under the server's settings. Refused as Library::open() refuses.
Outcome<InspectRequest> stored_request(const StoredPackage& package, SpeedModelChoice model = {});

/// At least what load() gives. Refused if that has no chart.
Outcome<std::shared_ptr<const Inspection>> load_stored(const StoredPackage& package,
                                                       SpeedModelChoice model = {});

/// Gives `work` the open package. A Refusal that it throws becomes the failure.
Outcome<> open_stored(const StoredPackage& package,
                      const std::function<Outcome<>(const Package&)>& work);

/// Gives `work` the file with this hash. If that finds its package damaged, or the package has
/// gone, it tries the next package that has the file.
Outcome<> open_stored_file(
    Library& library, const std::string& sha256, const std::stop_token& stop,
    const std::function<Outcome<>(const Package&, const Package::File&)>& work);

Failure no_such_blob_failure();

}  // namespace chartd::server
