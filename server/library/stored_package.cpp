#include "server/library/stored_package.hpp"

#include "common/base/stop.hpp"

namespace chartd::server {
namespace {

bool is_fault_of_package(ErrorCode code) {
  return code == ErrorCode::package_missing || code == ErrorCode::package_unreadable ||
         code == ErrorCode::chart_not_found;
}

}  // namespace

Outcome<InspectRequest> stored_request(const StoredPackage& package, SpeedModelChoice model) {
  Library& library = package.library;
  return library.find(package.id)
      .and_then([&](const auto& chart) { return library.open(*chart); })
      .map([&](Content zip) {
        return InspectRequest{.settings = library.check_settings(),
                              .speed_model = model,
                              .known_id = package.id,
                              .stop = package.stop,
                              .zip = std::move(zip)};
      });
}

Outcome<std::shared_ptr<const Inspection>> load_stored(const StoredPackage& package,
                                                       SpeedModelChoice model) {
  if (auto fresh = package.library.fresh_inspection(package.id); fresh && !model) return fresh;
  Outcome<Inspection> loaded = stored_request(package, model).map(load);
  if (!loaded) return tl::unexpected(loaded.error());
  if (!loaded->chart) return tl::unexpected(unreadable_package_failure());
  return std::make_shared<const Inspection>(std::move(*loaded));
}

Outcome<> open_stored(const StoredPackage& package,
                      const std::function<Outcome<>(const Package&)>& work) try {
  OpenPackages::Borrowed open = package.library.open_packages().borrow(package.id);
  if (!open.package) {
    const Outcome<InspectRequest> request = stored_request(package);
    if (!request) return tl::unexpected(request.error());
    open.package = std::make_unique<Package>(open_package(*request));
  }
  open.package->set_stop(package.stop);
  Outcome<> done = work(*open.package);
  // Work that was stopped may give up with a failure of its own, which would not be true.
  if (!done) throw_if_stopped(package.stop);
  if (done) package.library.open_packages().give_back(std::move(open));
  return done;
} catch (const Refusal&) {
  return tl::unexpected(unreadable_package_failure());
}

Outcome<> open_stored_file(
    Library& library, const std::string& sha256, const std::stop_token& stop,
    const std::function<Outcome<>(const Package&, const Package::File&)>& work) {
  Outcome<> done = tl::unexpected(no_such_blob_failure());
  const auto copies =
      library.store().read([&](Database& db) { return catalogue::files_with_hash(db, sha256); });
  for (const StoredFile& copy : copies) {
    done = open_stored({.library = library, .id = copy.chart, .stop = stop},
                       [&](const Package& package) -> Outcome<> {
                         const Package::File* file = package.find(copy.name);
                         if (file == nullptr) return tl::unexpected(unreadable_package_failure());
                         return work(package, *file);
                       });
    if (done || !is_fault_of_package(done.error().code)) break;
  }
  return done;
}

Failure no_such_blob_failure() {
  return {.code = ErrorCode::file_not_found,
          .message = {"No stored package has a file with this hash.",
                      "没有哪个谱面包含有此哈希值的文件。"}};
}

}  // namespace chartd::server
