#pragma once

#include <filesystem>
#include <functional>

#include "common/base/language.hpp"
#include "common/check/inspection.hpp"
#include "common/check/report.hpp"
#include "common/os/temp_path.hpp"

namespace chartd {

/// What to do with the saves of a watched folder. The callbacks run on run_folder_feed()'s thread.
struct FolderFeed {
  InspectRequest request;  ///< its path is the folder, and its stop token ends the feed
  std::filesystem::path temp_folder;

  /// Gets each save that passes, as a package in `temp_folder` that only its owner can read. The
  /// receiver may keep the file. If it throws, the save is offered again shortly.
  std::function<void(os::TempPath package)> on_package;
  /// Gets the report of each save that does not pass.
  std::function<void(const Report& report)> on_broken;
  /// Is told of a folder with no chart, and of a failure to pack or deliver. A trouble that lasts
  /// is told once.
  std::function<void(const Text& trouble)> on_trouble;
};

/// Watches, packs and delivers until a stop is requested, and then returns quietly.
void run_folder_feed(const FolderFeed& feed);

}  // namespace chartd
