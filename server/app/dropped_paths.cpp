#include "server/app/dropped_paths.hpp"

#include <iostream>

#include "common/base/byte_stream.hpp"
#include "common/base/text.hpp"
#include "common/derive/demo/demo.hpp"
#include "common/os/path.hpp"
#include "server/runtime/log.hpp"
#include "server/sources/rpe_folders.hpp"
#include "server/sources/source_input.hpp"

namespace chartd::server {
namespace {

namespace fs = std::filesystem;

/// It stops soon after the limit, which is enough for the check to refuse the file.
HashedFile incoming_copy(const fs::path& path, const Library& library) {
  const auto limit = static_cast<std::uint64_t>(library.limits().max_upload_bytes);
  HashedFileWriter copy(library.folder().incoming());
  ByteStream original(file_source(path));
  while (copy.size() <= limit) {
    const std::string_view bytes = original.peek(kMiB);
    if (bytes.empty()) break;
    copy.append(bytes);
    original.skip(bytes.size());
  }
  return copy.finish();
}

}  // namespace

DroppedPaths sort_dropped_paths(const std::vector<fs::path>& paths) {
  DroppedPaths dropped;
  for (const fs::path& path : paths) {
    if (const auto hint = wsl_path_hint(os::to_utf8(path), os::this_system())) {
      throw UserError(*hint);
    }
    std::error_code unknown;
    const bool is_rpe = lower_case(os::to_utf8(path.filename())) == lower_case(kRpeProgramName);
    if (fs::is_regular_file(path, unknown) && !is_rpe) {
      dropped.packages.push_back(path);
      continue;
    }
    const Source given{.kind = FeedKind::watch, .place = os::to_utf8(fs::absolute(path))};
    const Outcome<Source> folder = checked_source(given, 0, os::this_system());
    if (!folder) throw UserError(folder.error().message);
    dropped.folders.push_back(*folder);
  }
  return dropped;
}

void publish_dropped_package(const fs::path& path, const Settings& settings, Library& library,
                             Publisher& publisher) try {
  const std::string name = os::to_utf8(path.filename());
  Outcome<Verdict> verdict =
      publisher.publish(incoming_copy(path, library), {.file_name = name}, {.source = kUploaded});
  if (!verdict) throw UserError(verdict.error().message);
  if (verdict->added) return;
  verdict->report.source = os::to_utf8(path);
  std::cout << report_text(verdict->report, {.language = settings.language()}) << std::flush;
  log_warning(say("{} was not published.", "{} 未发布。", name));
} catch (const std::runtime_error& failure) {
  log_warning(
      say("{} was not published: {}", "{} 未发布：{}", os::to_utf8(path), describe(failure)));
}

void publish_demo(Library& library, Publisher& publisher) try {
  if (!library.store().read(catalogue::is_empty)) return;
  HashedFileWriter demo(library.folder().incoming());
  demo.append(demo_package());
  const Outcome<Verdict> verdict = publisher.publish(demo.finish(), {}, {.source = kDemo});
  if (!verdict || !verdict->added) {
    log_warning(
        {"The demo does not fit within the limits that are set", "示例谱面超出了当前设置的限制"});
  }
} catch (const std::system_error& failure) {
  log_warning(describe(failure));  // a full disk must not keep chartd from starting
}

}  // namespace chartd::server
