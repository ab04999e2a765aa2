#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "common/check/inspection.hpp"

namespace chartd {

/// What to do with the saves of a watched folder.
struct FolderFeed {
  InspectRequest request;  ///< its path is the folder, and its stop token ends the feed
  std::filesystem::path temp_folder;

  /// Gets each good save as a package. If it throws, the save is offered again shortly.
  std::function<void(const std::filesystem::path& package)> on_package;
  /// Gets each save that has errors.
  std::function<void(const Inspection& folder)> on_broken;
  /// Hears, once each time, of a folder with no chart and of what `on_package` threw.
  std::function<void(const std::string& trouble)> on_trouble;
};

/// Watches, packs and hands on, until a stop is requested.
void run_folder_feed(const FolderFeed& feed);

}  // namespace chartd
