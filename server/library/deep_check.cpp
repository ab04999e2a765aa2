#include "server/library/deep_check.hpp"

#include <fmt/core.h>

#include <memory>
#include <utility>

#include "common/check/report.hpp"
#include "server/library/derivations.hpp"
#include "server/library/stored_package.hpp"

namespace chartd::server {
namespace {

DerivedKey analysis_key(const std::string& sha256, MediaRole role) {
  return {.owner = sha256,
          .name = fmt::format("analysis{}-{}", kMediaAnalysisVersion, static_cast<int>(role))};
}

/// A job of its own, so that the reports of all languages and revisions share one decoding.
Derivation music_analysis(Library& library, const NamedFile& music) {
  const auto build = [&library, sha256 = music.sha256](DerivedOutput& out,
                                                       const std::stop_token& stop) {
    const auto analyse = [&](const Package& package, const Package::File& file) -> Outcome<> {
      const Limits& limits = library.limits();
      if (std::cmp_greater(file.size, limits.max_upload_bytes)) {
        return fail(ErrorCode::chart_past_limit,
                    {"The music is too large to decode (the setting max_upload_bytes).",
                     "音乐过大，无法解码（设置项 max_upload_bytes）。"});
      }
      out.append(to_bytes(analyse_media(package.read(file), MediaRole::music, limits, stop)));
      return {};
    };
    return open_stored_file(library, sha256, stop, analyse);
  };
  return {.key = analysis_key(music.sha256, MediaRole::music), .build = build};
}

DerivedKey deep_report_key(const std::string& id, Language language) {
  return {.owner = id,
          .name = fmt::format("deep{}-{}.json", kMediaAnalysisVersion, derive::tag_of(language))};
}

/// Just after a save, this reads neither the chart again nor any file that the save left alone.
Outcome<Report> check_deeply(const StoredPackage& package) {
  return stored_request(package).map([&](InspectRequest request) {
    StoredMediaCache cache(package.library.derived(), StoredMediaCache::Access::read_and_write);
    request.is_deep = true;
    request.media_cache = &cache;
    const auto fresh = package.library.fresh_inspection(package.id);
    return make_report(fresh && !fresh->is_deep ? deepen(*fresh, request) : inspect(request));
  });
}

}  // namespace

std::optional<MediaAnalysis> StoredMediaCache::find(const std::string& sha256, MediaRole role) {
  const std::optional<Content> content = files_.open(analysis_key(sha256, role));
  return content ? read_media_analysis(content->read_all()) : std::nullopt;
}

void StoredMediaCache::keep(const std::string& sha256, MediaRole role,
                            const MediaAnalysis& analysis) {
  if (access_ == Access::read_only) return;
  derive::keep_bytes(files_, analysis_key(sha256, role), [&] { return to_bytes(analysis); });
}

Derivation derive::deep_report(Library& library, const StoredChart& chart, Language language) {
  const auto build = [&library, id = chart.id, language](DerivedOutput& out,
                                                         const std::stop_token& stop) {
    return check_deeply({.library = library, .id = id, .stop = stop})
        .map([&](const Report& report) {
          out.append(report_json(report, language) + "\n");
          const Language other =
              language == Language::english ? Language::chinese : Language::english;
          keep_bytes(library.derived(), deep_report_key(id, other),
                     [&] { return report_json(report, other) + "\n"; });
        });
  };
  Derivation report{.key = deep_report_key(chart.id, language), .build = build};
  if (const std::optional<NamedFile>& music = chart.description.music) {
    report.input = std::make_shared<const Derivation>(music_analysis(library, *music));
  }
  return report;
}

}  // namespace chartd::server
