#include "common/derive/pack/pack.hpp"

#include "common/base/stop.hpp"
#include "common/base/text.hpp"
#include "common/base/user_error.hpp"
#include "common/findings/refusal.hpp"
#include "common/os/path.hpp"
#include "common/package/package.hpp"
#include "common/package/zip_writer.hpp"

namespace chartd {
namespace {

namespace fs = std::filesystem;

/// Returns the names of the files that it left out.
std::vector<std::string> write_needed_files(const InspectRequest& request,
                                            const std::vector<PackageFile>& files,
                                            const fs::path& output, os::Readers readers) {
  const Package package(request.path, request.settings.limits, request.stop);
  std::vector<StreamedZipEntry> entries;
  std::vector<std::string> left_out;
  for (const PackageFile& file : files) {
    if (!file.is_needed()) {
      left_out.push_back(file.name);
      continue;
    }
    const Package::File* source = package.find(file.name);
    if (source == nullptr) {
      throw UserError(say("{} went away while packing", "打包过程中 {} 消失了", quote(file.name)));
    }
    const std::string& name_on_disk = package.archive().entries()[source->entry].raw_name;
    std::error_code output_is_absent;
    if (fs::equivalent(request.path / os::path_from_utf8(name_on_disk), output, output_is_absent)) {
      throw UserError(say("the output must not be {}, which is being packed",
                          "输出文件不能是正在打包的 {}", quote(file.name)));
    }
    entries.push_back({.name = file.name,
                       .size = source->size,
                       .open = [&package, source] { return package.open(*source); },
                       .is_compressed = is_compressed(file.media.kind)});
  }
  write_zip_file(output, entries, readers);
  return left_out;
}

}  // namespace

PackResult pack_folder(const InspectRequest& folder, const fs::path& output, os::Readers readers) {
  Inspection inspection = inspect(folder);
  PackResult result{.report = make_report(inspection)};
  if (!result.report.ok) return result;
  try {
    result.left_out = write_needed_files(folder, inspection.files, output, readers);
  } catch (const Refusal& refusal) {
    throw UserError(refusal.detail.message);
  } catch (const Stopped&) {
    if (!folder.timeout.stop_requested()) throw;
    inspection.findings.add(Rule::limit_exceeded, timeout_detail());
    result.report = make_report(inspection);
  }
  return result;
}

}  // namespace chartd
