#include "common/derive/player/staging.hpp"

#include <algorithm>

#include "common/package/extra_json.hpp"

namespace chartd {

Staging staging_of(Package& package, const Inspection& loaded, const Limits& limits) {
  for (const std::string& name : {loaded.info.chart, loaded.info.music, loaded.info.illustration}) {
    package.settle_encoding(name);
  }
  ExtraJson extra;
  if (const auto* file = package.find(kExtraJsonName); file && file->size <= kMaxExtraJsonBytes) {
    extra = read_extra_json(package.read(*file), file->name, limits.max_json_depth);
  }
  return {.offset_seconds = loaded.offset_seconds,
          .aspect_ratio = loaded.info.aspect_ratio,
          .background_dim = loaded.info.background_dim,
          .has_shaders = extra.has_shaders,
          .has_videos = !std::ranges::all_of(extra.references, &ExtraJson::Reference::is_shader),
          .file_name = [&package](const std::string& name) {
            const Package::File* file = package.find(name);
            return file != nullptr ? file->name : name;
          }};
}

}  // namespace chartd
