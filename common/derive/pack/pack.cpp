#include "common/derive/pack/pack.hpp"

#include "common/base/sha256.hpp"
#include "common/base/stop.hpp"
#include "common/base/text.hpp"
#include "common/base/user_error.hpp"
#include "common/findings/refusal.hpp"
#include "common/os/path.hpp"
#include "common/package/package.hpp"
#include "common/package/zip_writer.hpp"

namespace chartd {

void write_package(const PackedInspection& folder, const std::filesystem::path& output,
                   os::Readers readers) try {
  const Package& package = *folder.package;
  std::vector<StreamedZipEntry> entries;
  entries.reserve(folder.inspection.files.size());
  for (const PackageFile& file : folder.inspection.files) {
    entries.push_back({.name = file.name,
                       .size = file.size,
                       .open = [&package, &file] { return open_as_inspected(package, file); },
                       .is_compressed = is_compressed(file.media.kind)});
  }
  write_zip_file(output, entries, readers);
} catch (const Refusal& refusal) {
  throw UserError(refusal.detail.message);
}

ByteSource open_as_inspected(const Package& package, const PackageFile& file) {
  const auto hash = std::make_shared<Sha256>();
  return [source = hashed(package.open(*package.find(file.name)), *hash), hash,
          file](std::span<char> buffer) {
    const std::size_t count = source(buffer);
    if (count > 0 || hash->hex() == file.sha256) return count;
    throw UserError(
        say("{} changed while it was packed", "{} 在打包过程中发生了变化", quote(file.name)));
  };
}

PackResult pack_folder(const InspectRequest& folder, const std::filesystem::path& output) {
  PackedInspection packed = inspect_as_packed(folder);
  PackResult result{.report = make_report(packed.inspection)};
  if (!result.report.ok) return result;
  for (const Package::File& file : packed.package->files()) {
    const auto path = folder.path / os::path_from_utf8(packed.package->name_on_disk(file));
    std::error_code output_is_absent;
    if (std::filesystem::equivalent(path, output, output_is_absent)) {
      throw UserError(say("the output must not be {}, which is being packed",
                          "输出文件不能是正在打包的 {}", quote(file.name)));
    }
  }
  try {
    write_package(packed, output, os::Readers::anyone);
    result.left_out = std::move(packed.left_out);
  } catch (const Stopped&) {
    if (!folder.timeout.stop_requested()) throw;
    packed.inspection.findings.add(Rule::limit_exceeded, timeout_detail());
    result.report = make_report(packed.inspection);
  }
  return result;
}

}  // namespace chartd
