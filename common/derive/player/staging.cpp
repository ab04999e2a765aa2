#include "common/derive/player/staging.hpp"

#include <map>

#include "common/base/free_text.hpp"
#include "common/package/extra/extra_file.hpp"

namespace chartd {
namespace {

Extra extra_of(const Package& package, const Chart& chart, const Limits& limits) {
  if (package.find(kExtraJsonName) == nullptr) return {};
  std::optional<ExtraFile> file = read_extra_file(package, chart, limits);
  if (!file || file->syntax_error) return {.unusable = {std::string(kExtraJsonName)}};
  return std::move(file->model);
}

}  // namespace

Staging staging_of(const Package& package, const Inspection& loaded, const Limits& limits,
                   std::span<const std::string> listed_names) {
  std::map<const Package::File*, std::string> listed;
  for (const std::string& name : listed_names) listed.emplace(package.find(name), name);
  const auto file_name = [&package, listed](const std::string& name) {
    const Package::File* file = package.find(name);
    if (file == nullptr) return cut_text(name, kLongestQuotedText);
    return listed.contains(file) ? listed.at(file) : file->name_matching(name);
  };
  return {.offset_seconds = loaded.offset_seconds,
          .aspect_ratio = loaded.info.aspect_ratio,
          .force_aspect_ratio = loaded.info.force_aspect_ratio,
          .line_length_factor = loaded.info.line_length / kUsualLineLength,
          .background_dim = loaded.info.background_dim,
          .extra = loaded.chart ? extra_of(package, *loaded.chart, limits) : Extra{},
          .file_name = file_name};
}

}  // namespace chartd
