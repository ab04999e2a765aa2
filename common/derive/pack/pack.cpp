#include "common/derive/pack/pack.hpp"

#include "common/base/text.hpp"
#include "common/findings/refusal.hpp"
#include "common/package/package.hpp"
#include "common/package/zip_writer.hpp"

namespace chartd {

PackResult pack_folder(const InspectRequest& folder, const std::filesystem::path& output) try {
  PackResult result{inspect(folder)};
  if (result.folder.has_errors()) return result;
  Package package(folder.path, folder.settings.limits, folder.stop);
  for (const PackageFile& file : result.folder.files) package.settle_encoding(file.name);
  std::vector<StreamedZipEntry> entries;
  for (const PackageFile& file : result.folder.files) {
    if (!file.is_needed()) {
      result.left_out.push_back(file.name);
      continue;
    }
    const Package::File* source = package.find(file.name);
    if (source == nullptr) throw std::runtime_error(quote(file.name) + " went away while packing");
    const std::string& stored_name = package.archive().entries()[source->entry].raw_name;
    if (std::error_code absent;
        std::filesystem::equivalent(folder.path / stored_name, output, absent)) {
      throw std::runtime_error("the output must not be " + quote(file.name) +
                               ", which is being packed");
    }
    entries.push_back({file.name, source->size,
                       [&package, source] { return package.open(*source); },
                       is_compressed(file.media.kind)});
  }
  write_zip_file(output, entries);
  return result;
} catch (const Refusal& refusal) {
  throw std::runtime_error(refusal.what());
}

}  // namespace chartd
