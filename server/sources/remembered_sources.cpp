#include "server/sources/remembered_sources.hpp"

#include "common/net/url.hpp"
#include "common/os/path.hpp"
#include "common/os/temp_path.hpp"
#include "server/runtime/log.hpp"
#include "server/sources/source_input.hpp"

namespace chartd::server {
namespace {

std::vector<Source> remembered_but(const DataFolder& folder, const Source& left_out) {
  std::vector<Source> sources = remembered_sources(folder);
  std::erase_if(sources, [&](const Source& source) { return is_same_source(source, left_out); });
  return sources;
}

void write_sources(const DataFolder& folder, const std::vector<Source>& sources) {
  Json list = Json::array();
  for (const Source& source : sources) list.push_back(to_json(source));
  // A followed address may hold a guest code.
  os::replace_file(folder.sources(), dump({{"sources", std::move(list)}}) + "\n",
                   os::Readers::owner);
}

}  // namespace

std::vector<Source> remembered_sources(const DataFolder& folder) {
  if (!std::filesystem::exists(folder.sources())) return {};
  const auto sources = decode_fields(os::read_file(folder.sources()), [](const Fields& file) {
    std::vector<Source> all;
    for (const Json& entry : file.list("sources")) {
      const Source& source = all.emplace_back(read_source(Fields(entry)));
      if (source.kind == FeedKind::follow && !parse_web_url(source.place)) {
        throw BadField("source", {"an http address", " http 地址"});
      }
    }
    return all;
  });
  if (sources) return *sources;
  folder.set_aside(folder.sources());
  log_warning(say("Moved the unreadable {} to {}. Add the sources again at the desk. {}",
                  "已把无法读取的 {} 移至 {}。请在主机控制台重新添加来源。{}",
                  os::to_utf8(folder.sources()), os::to_utf8(folder.damaged()), sources.error()));
  return {};
}

void remember_source(const DataFolder& folder, const Source& source) {
  std::vector<Source> sources = remembered_but(folder, source);
  sources.push_back(source);
  write_sources(folder, sources);
}

void forget_source(const DataFolder& folder, const Source& source) {
  write_sources(folder, remembered_but(folder, source));
}

}  // namespace chartd::server
