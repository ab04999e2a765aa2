#include "server/library/stored_package.hpp"

#include "common/base/stop.hpp"

namespace chartd::server {

Outcome<InspectRequest> stored_request(const StoredPackage& package, SpeedModelChoice model) {
  InspectRequest request = package.library.request_for(package.id, model, package.stop);
  if (std::filesystem::exists(request.path)) return request;
  return tl::unexpected(missing_package_failure(package.library, package.id));
}

Outcome<Inspection> load_stored(const StoredPackage& package, SpeedModelChoice model) {
  Outcome<Inspection> loaded = stored_request(package, model).map(load);
  if (loaded && !loaded->chart) return tl::unexpected(unreadable_package_failure());
  return loaded;
}

Outcome<> open_stored(const StoredPackage& package,
                      const std::function<Outcome<>(const Package&)>& work) try {
  const Outcome<InspectRequest> request = stored_request(package);
  if (!request) return tl::unexpected(request.error());
  const Package opened(request->path, request->settings.limits, package.stop);
  Outcome<> done = work(opened);
  // Work that was stopped may give up with a failure of its own, which would not be true.
  if (!done) throw_if_stopped(package.stop);
  return done;
} catch (const Refusal&) {
  return tl::unexpected(unreadable_package_failure());
}

Failure missing_package_failure(Library& library, const std::string& id) {
  if (const auto listed = library.find(id); !listed) return listed.error();
  return {.code = ErrorCode::package_missing,
          .message = {"The package's file has gone from the data folder. Upload it again, or "
                      "remove the chart.",
                      "数据文件夹中已找不到这个谱面包。请重新上传，或删除该谱面。"}};
}

Failure unreadable_package_failure() {
  return {.code = ErrorCode::package_unreadable,
          .message = {"The stored package can no longer be read. Its report says why, and chartd "
                      "--verify-store finds damaged packages.",
                      "已保存的谱面包现在无法读取。原因见它的检查报告；chartd --verify-store "
                      "可以找出损坏的谱面包。"}};
}

}  // namespace chartd::server
