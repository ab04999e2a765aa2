#include "server/library/zip_splicer.hpp"

#include <algorithm>
#include <tuple>

#include "common/base/gzip.hpp"
#include "common/base/user_error.hpp"
#include "common/derive/pack/pack.hpp"
#include "common/os/path.hpp"

namespace chartd::server {
namespace {

/// Deflating a WAV takes seconds and gains about a tenth. Stored as it is, its part is the very
/// file that the players ask for.
bool is_worth_deflating(const PackageFile& file) {
  return !is_compressed(file.media.kind) && file.media.kind != MediaKind::wav;
}

/// The zip's hash must be worked out anew from the first entry that has changed. So the large files
/// come first, and the chart last.
std::vector<const PackageFile*> in_zip_order(const Inspection& inspection) {
  std::vector<const PackageFile*> files;
  files.reserve(inspection.files.size());
  for (const PackageFile& file : inspection.files) files.push_back(&file);
  std::ranges::stable_sort(files, std::greater(), [&](const PackageFile* file) {
    return std::tuple(file->name != inspection.info.chart, file->size);
  });
  return files;
}

ByteSource range_of(const Content& content, const ByteRange& range) {
  return [source = content.source(range.start), left = range.size](std::span<char> buffer) mutable {
    const std::size_t count = source(buffer.first(std::min<std::uint64_t>(buffer.size(), left)));
    left -= count;
    return count;
  };
}

HashedFile finished(HashedFileWriter& writer) {
  writer.start_sync();
  return writer.finish();
}

}  // namespace

std::uint64_t ZipSplicer::least_size(const Inspection& folder) {
  std::uint64_t size = 0;
  for (const PackageFile& file : folder.files) size += is_worth_deflating(file) ? 0 : file.size;
  return size;
}

SplicedZip ZipSplicer::splice(const PackedInspection& folder) try {
  const std::vector<const PackageFile*> files = in_zip_order(folder.inspection);
  SplicedZip zip{.lease = std::make_unique<PartStore::Lease>(parts_)};
  std::map<std::string, PackedFile> packed;
  std::vector<HashedFile> new_parts;
  for (const PackageFile* file : files) {
    if (packed.contains(file->sha256)) continue;
    packed.emplace(file->sha256, pack(*folder.package, *file, *zip.lease, new_parts));
  }
  parts_.keep(std::move(new_parts));
  packed_ = std::move(packed);

  ZipLayout layout;
  for (std::size_t index = 0; index < files.size(); ++index) {
    const PackedFile& entry = packed_.at(files[index]->sha256);
    const std::string header = layout.add_entry(files[index]->name, entry.data);
    zip.append(header + entry.bytes);
    if (entry.part) zip.append(*entry.part);
    hash_entry(index, header, *files[index]);
  }
  const std::string ending = layout.ending();
  zip.append(ending);
  Sha256 hash = prefixes_.at(files.size() - 1).hash;
  hash.update(ending);
  zip.sha256 = hash.hex();
  return zip;
} catch (const Refusal& refusal) {
  throw UserError(refusal.detail.message);
}

ZipSplicer::PackedFile ZipSplicer::pack(const Package& package, const PackageFile& file,
                                        PartStore::Lease& lease,
                                        std::vector<HashedFile>& new_parts) const {
  if (const auto known = packed_.find(file.sha256); known != packed_.end()) {
    const std::optional<Part>& part = known->second.part;
    if (part) lease.add(*part);
    if (!part || parts_.has(*part)) return known->second;
  }

  PackedFile packed{.data = {.is_deflated = is_worth_deflating(file)}};
  const ByteSource original = open_as_inspected(package, file);
  const ByteSource counted = [&](std::span<char> buffer) {
    const std::size_t count = original(buffer);
    packed.data.count({buffer.data(), count});
    return count;
  };
  const auto write_to = [&](const std::function<void(std::string_view)>& sink) {
    packed.data.is_deflated ? deflate_raw(counted, sink) : ByteStream(counted).drain(sink);
  };
  if (file.size < kSmallestPartBytes) {
    write_to([&](std::string_view bytes) { packed.bytes += bytes; });
    packed.data.packed_size = packed.bytes.size();
    return packed;
  }

  Part part{.sha256 = file.sha256, .size = file.size};
  lease.add(part);
  if (!packed.data.is_deflated && parts_.is_intact(part)) {
    write_to([](std::string_view /*bytes*/) {});  // for the CRC
  } else {
    HashedFileWriter writer(temp_folder_);
    write_to([&](std::string_view bytes) { writer.append(bytes); });
    const HashedFile& written = new_parts.emplace_back(finished(writer));
    part = {.sha256 = written.sha256, .size = written.size};
    lease.add(part);
  }
  packed.data.packed_size = part.size;
  packed.part = part;
  return packed;
}

void ZipSplicer::hash_entry(std::size_t index, const std::string& header, const PackageFile& file) {
  const std::string entry = header + file.sha256;
  if (index < prefixes_.size() && prefixes_[index].entry == entry) return;
  while (prefixes_.size() > index) prefixes_.pop_back();
  Prefix prefix{.entry = entry, .hash = index > 0 ? prefixes_.back().hash : Sha256()};
  const PackedFile& packed = packed_.at(file.sha256);
  prefix.hash.update(header + packed.bytes);
  if (packed.part) {
    ByteStream(hashed(file_source(parts_.path_of(*packed.part)), prefix.hash)).skip(UINT64_MAX);
  }
  prefixes_.push_back(prefix);
}

std::optional<SplicedZip> split_zip(const HashedFile& zip, PartStore& parts) {
  constexpr std::uint64_t kLargestSkeleton = kMiB;
  const Content whole(os::File::open(zip.temp.path()));
  std::vector<ByteRange> ranges = zip_data_ranges(whole);
  std::erase_if(ranges, [](const ByteRange& data) { return data.size < kSmallestPartBytes; });
  std::uint64_t skeleton_size = whole.size();
  for (const ByteRange& data : ranges) skeleton_size -= data.size;
  if (skeleton_size > kLargestSkeleton) return std::nullopt;

  SplicedZip split{.sha256 = zip.sha256, .lease = std::make_unique<PartStore::Lease>(parts)};
  std::vector<HashedFile> new_parts;
  for (const ByteRange& data : ranges) {
    const Part part{.sha256 = sha256_of(range_of(whole, data)), .size = data.size};
    split.lease->add(part);
    if (!parts.is_intact(part)) {
      HashedFileWriter writer(os::folder_of(zip.temp.path()));
      ByteStream(range_of(whole, data)).drain([&](auto bytes) { writer.append(bytes); });
      new_parts.push_back(finished(writer));
    }
    split.append(whole.read_at(split.size, data.start - split.size));
    split.append(part);
  }
  split.append(whole.read_at(split.size, whole.size() - split.size));
  parts.keep(std::move(new_parts));
  return split;
}

}  // namespace chartd::server
