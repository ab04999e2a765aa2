#include "server/library/spliced_zip.hpp"

#include "common/base/json_fields.hpp"

namespace chartd::server {

std::set<Part> Skeleton::parts() const {
  std::set<Part> all;
  for (const Gap& gap : gaps) all.insert(gap.part);
  return all;
}

std::string Skeleton::to_file() const {
  Json list = Json::array();
  for (const Gap& gap : gaps) {
    list.push_back({{"start", gap.start}, {"size", gap.part.size}, {"sha256", gap.part.sha256}});
  }
  return dump({{"parts", std::move(list)}}) + "\n" + bytes;
}

std::optional<Skeleton> Skeleton::from_file(std::string_view text) {
  const std::size_t line_end = text.find('\n');
  if (line_end == std::string_view::npos) return std::nullopt;
  Skeleton skeleton{.bytes = std::string(text.substr(line_end + 1))};
  const auto has_plain_names = decode_fields(text.substr(0, line_end), [&](const Fields& line) {
    for (const Json& entry : line.list("parts")) {
      const Fields gap(entry);
      const Part part{.sha256 = gap.text("sha256"), .size = gap.count("size")};
      if (!is_sha256(part.sha256)) return false;
      skeleton.gaps.push_back({.start = gap.count("start"), .part = part});
    }
    return true;
  });
  return has_plain_names.value_or(false) ? std::optional(std::move(skeleton)) : std::nullopt;
}

void SplicedZip::append(std::string_view bytes) {
  skeleton.bytes += bytes;
  size += bytes.size();
}

void SplicedZip::append(const Part& part) {
  skeleton.gaps.push_back({.start = size, .part = part});
  size += part.size;
}

}  // namespace chartd::server
