#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "common/package/zip_writer.hpp"

namespace chartd::test {

/// A small clean chart: one line at speed 10 and 120 BPM, with a tap on each beat from 2 on.
struct Sample {
  std::string name = "Sample";  ///< also its series
  int notes = 4;
  double first_x = 0;  ///< a change of it makes another revision
  int music_seconds = 60;
  std::vector<ZipEntry> more_files;

  std::string chart() const;
  std::vector<ZipEntry> files() const;
  std::string package() const { return write_zip(files()); }

  /// Saves the files, as RPE does.
  void write_folder(const std::filesystem::path& folder) const;
  /// Writes the package with a further stored file of this many bytes, without holding them.
  void write_padded(const std::filesystem::path& path, std::uint64_t padding) const;
};

}  // namespace chartd::test
