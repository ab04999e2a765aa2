#include "server/library/deep_check.hpp"

#include <fmt/core.h>

#include <memory>
#include <utility>

#include "common/check/report.hpp"
#include "server/library/stored_package.hpp"

namespace chartd::server {
namespace {

DerivedKey analysis_key(const std::string& sha256, MediaRole role) {
  return {.owner = sha256,
          .name = fmt::format("analysis{}-{}", kMediaAnalysisVersion, static_cast<int>(role))};
}

/// A job of its own, so that the reports of all languages and revisions share one decoding.
Derivation music_analysis(Library& library, const std::string& id, const NamedFile& music) {
  const auto build = [&library, id, name = music.name](DerivedOutput& out,
                                                       const std::stop_token& stop) {
    return open_stored(
        {.library = library, .id = id, .stop = stop}, [&](const Package& package) -> Outcome<> {
          const Package::File* file = package.find(name);
          if (file == nullptr) return tl::unexpected(unreadable_package_failure());
          const Limits& limits = library.limits();
          if (std::cmp_greater(file->size, limits.max_upload_bytes)) {
            return fail(ErrorCode::chart_past_limit,
                        {"The music is too large to decode (the setting max_upload_bytes).",
                         "音乐过大，无法解码（设置项 max_upload_bytes）。"});
          }
          out.append(to_bytes(analyse_media(package.read(*file), MediaRole::music, limits, stop)));
          return {};
        });
  };
  return {.key = analysis_key(music.sha256, MediaRole::music), .build = build};
}

}  // namespace

std::optional<MediaAnalysis> StoredMediaCache::find(const std::string& sha256, MediaRole role) {
  const std::optional<Content> content = files_.open(analysis_key(sha256, role));
  return content ? read_media_analysis(content->read_all()) : std::nullopt;
}

void StoredMediaCache::keep(const std::string& sha256, MediaRole role,
                            const MediaAnalysis& analysis) {
  if (access_ == Access::read_only) return;
  const auto write = [&](DerivedOutput& out, const std::stop_token& /*stop*/) -> Outcome<> {
    out.append(to_bytes(analysis));
    return {};
  };
  // If that fails, the next check decodes the file again.
  (void)files_.obtain({.key = analysis_key(sha256, role), .build = write});
}

Derivation derive::deep_report(Library& library, const StoredChart& chart, Language language) {
  const auto build = [&library, id = chart.id, language](DerivedOutput& out,
                                                         const std::stop_token& stop) {
    return stored_request({.library = library, .id = id, .stop = stop})
        .map([&](InspectRequest request) {
          StoredMediaCache cache(library.derived(), StoredMediaCache::Access::read_and_write);
          request.is_deep = true;
          request.media_cache = &cache;
          out.append(report_json(make_report(inspect(request)), language) + "\n");
        });
  };
  Derivation report{.key = {.owner = chart.id,
                            .name = fmt::format("deep{}-{}.json", kMediaAnalysisVersion,
                                                language == Language::chinese ? "zh" : "en")},
                    .build = build};
  if (const std::optional<NamedFile>& music = chart.description.music) {
    report.input = std::make_shared<const Derivation>(music_analysis(library, chart.id, *music));
  }
  return report;
}

}  // namespace chartd::server
