#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "common/base/byte_stream.hpp"
#include "common/os/file.hpp"

// Zips with UTF-8 names, deflated, with no folder entries and a fixed date: the same entries give
// the same bytes. Failures throw os::FileError or UserError.

namespace chartd {

struct ZipEntry {
  std::string name;
  std::string bytes;
};

std::string write_zip(const std::vector<ZipEntry>& entries);

/// An entry that is read only when its turn comes.
struct StreamedZipEntry {
  std::string name;
  std::uint64_t size = 0;
  std::function<ByteSource()> open;
  bool is_compressed = false;  ///< as Ogg and PNG are already, and so only stored
};

/// Replaces `path` once all of the zip is written, and leaves nothing behind if that fails. What a
/// source throws is passed on.
void write_zip_file(const std::filesystem::path& path, const std::vector<StreamedZipEntry>& entries,
                    os::Readers readers = os::Readers::anyone);

}  // namespace chartd
