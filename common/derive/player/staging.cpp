#include "common/derive/player/staging.hpp"

#include <algorithm>
#include <map>

#include "common/base/free_text.hpp"
#include "common/package/extra_json.hpp"

namespace chartd {

Staging staging_of(const Package& package, const Inspection& loaded, const Limits& limits,
                   std::span<const std::string> listed_names) {
  std::map<const Package::File*, std::string> listed;
  for (const std::string& name : listed_names) listed.emplace(package.find(name), name);
  const auto file_name = [&package, listed](const std::string& name) {
    const Package::File* file = package.find(name);
    if (file == nullptr) return cut_text(name, kLongestQuotedText);
    return listed.contains(file) ? listed.at(file) : file->name_matching(name);
  };
  ExtraJson extra;
  if (const auto* file = package.find(kExtraJsonName); file && file->size <= kMaxExtraJsonBytes) {
    extra = read_extra_json(package.read(*file), file->name, limits.max_json_depth);
  }
  return {.offset_seconds = loaded.offset_seconds,
          .aspect_ratio = loaded.info.aspect_ratio,
          .background_dim = loaded.info.background_dim,
          .has_shaders = extra.has_shaders,
          .has_videos = !std::ranges::all_of(extra.references, &ExtraJson::Reference::is_shader),
          .file_name = file_name};
}

}  // namespace chartd
