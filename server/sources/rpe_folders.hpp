#pragma once

#include <filesystem>
#include <stop_token>
#include <string_view>
#include <vector>

// An installation of RPE is a folder with its program and with Resources, which holds a folder for
// each chart.

namespace chartd::server {

inline constexpr std::string_view kRpeProgramName = "PhiEdit.exe";

/// The Resources of an installation of RPE. Any other folder is itself.
std::filesystem::path folder_to_watch(const std::filesystem::path& folder);

/// The Resources of each installation that is one of `places`, or up to three levels below one.
/// Each comes once, in the order of `places`. It lists a bounded number of folders.
std::vector<std::filesystem::path> find_rpe_resources(
    const std::vector<std::filesystem::path>& places, const std::stop_token& stop = {});

/// Where to look on this PC: at a running RPE, beside chartd, and in the usual folders.
std::vector<std::filesystem::path> likely_rpe_places();

}  // namespace chartd::server
