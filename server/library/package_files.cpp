#include "server/library/package_files.hpp"

#include <algorithm>

#include "common/os/file_system.hpp"
#include "common/os/path.hpp"

namespace chartd::server {
namespace {

namespace fs = std::filesystem;

std::optional<Skeleton> read_skeleton(const fs::path& path) {
  const std::optional<os::File> file = os::File::open_if_present(path);
  return file ? Skeleton::from_file(file->read_at(0, file->size())) : std::nullopt;
}

}  // namespace

PackageFiles::PackageFiles(const DataFolder& folder) : folder_(folder), parts_(folder.parts()) {
  bool knows_all_owners = true;
  for (const std::string& id : folder_.package_ids()) {
    knows_all_owners = measure(id) && knows_all_owners;
  }
  for (const fs::path& path : folder_.damaged_skeletons()) {
    if (const auto skeleton = read_skeleton(path)) parts_.add_owner(skeleton->parts());
  }
  if (knows_all_owners) parts_.remove_unowned_files();
}

std::optional<Content> PackageFiles::open(const std::string& id) {
  if (auto file = os::File::open_if_present(folder_.package(id))) return Content(std::move(*file));
  std::optional<Skeleton> skeleton = read_skeleton(folder_.skeleton(id));
  if (!skeleton) return std::nullopt;
  auto lease = std::make_shared<PartStore::Lease>(parts_);
  std::vector<Content::Splice> splices;
  for (const auto& [start, part] : skeleton->gaps) {
    lease->add(part);
    if (!parts_.has(part)) return std::nullopt;
    splices.push_back({.start = start, .size = part.size, .path = parts_.path_of(part)});
  }
  return Content(std::make_shared<const std::string>(std::move(skeleton->bytes)),
                 std::move(splices), std::move(lease));
}

std::vector<std::string> PackageFiles::ids() const {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> ids;
  ids.reserve(footprints_.size());
  for (const auto& entry : footprints_) ids.push_back(entry.first);
  std::ranges::sort(ids, {}, [this](const std::string& id) { return footprints_.at(id).written; });
  return ids;
}

std::int64_t PackageFiles::bytes() const {
  const std::lock_guard lock(mutex_);
  std::int64_t total = parts_.owned_bytes();
  for (const auto& entry : footprints_) total += entry.second.own_bytes;
  return total;
}

std::optional<std::vector<std::string>> PackageFiles::enough_to_free(
    std::int64_t bytes, const std::vector<std::string>& candidates) const {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> chosen;
  std::map<Part, int> chosen_owners;
  for (const std::string& id : candidates) {
    if (bytes <= 0) break;
    const auto footprint = footprints_.find(id);
    if (footprint == footprints_.end()) continue;
    chosen.push_back(id);
    bytes -= footprint->second.own_bytes;
    for (const Part& part : footprint->second.parts) {
      const bool is_freed = ++chosen_owners[part] == parts_.owner_count(part);
      if (is_freed) bytes -= static_cast<std::int64_t>(part.size);
    }
  }
  return bytes <= 0 ? std::optional(std::move(chosen)) : std::nullopt;
}

void PackageFiles::keep(NewPackage& package) {
  const std::string id = std::visit([](const auto& zip) { return zip.sha256; }, package);
  fs::create_directories(folder_.packages());
  if (auto* whole = std::get_if<HashedFile>(&package)) {
    whole->temp.keep_durably_as(folder_.package(id));
    os::remove_file(folder_.skeleton(id));
  } else {
    HashedFileWriter skeleton(folder_.incoming());
    skeleton.append(std::get<SplicedZip>(package).skeleton.to_file());
    skeleton.finish().temp.keep_durably_as(folder_.skeleton(id));
    os::remove_file(folder_.package(id));
  }
  measure(id);
}

void PackageFiles::remove(const std::string& id) {
  os::remove_file(folder_.package(id));
  os::remove_file(folder_.skeleton(id));
  if (fs::exists(folder_.packages())) os::sync_folder(folder_.packages());
  measure(id);
}

void PackageFiles::set_aside(const std::string& id) {
  for (const fs::path& path : {folder_.package(id), folder_.skeleton(id)}) {
    if (fs::exists(path)) folder_.set_aside(path);
  }
  const std::lock_guard lock(mutex_);
  footprints_.erase(id);
}

bool PackageFiles::measure(const std::string& id) {
  std::optional<Footprint> footprint;
  for (const fs::path& path : {folder_.package(id), folder_.skeleton(id)}) {
    if (!fs::exists(path)) continue;
    if (!footprint) footprint = Footprint{.written = fs::last_write_time(path)};
    footprint->own_bytes += static_cast<std::int64_t>(fs::file_size(path));
  }
  const std::optional<Skeleton> skeleton = read_skeleton(folder_.skeleton(id));
  if (footprint && skeleton) {
    footprint->parts = skeleton->parts();
    parts_.add_owner(footprint->parts);
  }
  std::unique_lock lock(mutex_);
  const auto earlier = footprints_.extract(id);
  if (footprint) footprints_.emplace(id, std::move(*footprint));
  lock.unlock();
  if (earlier) parts_.remove_owner(earlier.mapped().parts);
  return skeleton || !fs::exists(folder_.skeleton(id));
}

}  // namespace chartd::server
