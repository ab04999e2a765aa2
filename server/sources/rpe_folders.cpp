#include "server/sources/rpe_folders.hpp"

#include <algorithm>
#include <array>
#include <deque>

#include "common/base/stop.hpp"
#include "common/base/text.hpp"
#include "common/os/path.hpp"
#include "server/platform/desktop.hpp"
#include "server/platform/process.hpp"

namespace chartd::server {
namespace {

namespace fs = std::filesystem;

/// Such as D:\Games\RPE 1.6\RPE 1.6, since unzipping often doubles a folder.
constexpr int kDeepestSearch = 3;
constexpr int kMostEntriesPerPlace = 3000;

bool is_rpe_installation(const fs::path& folder) {
  std::error_code unreadable;
  return fs::is_directory(folder / "Resources", unreadable) &&
         (fs::exists(folder / kRpeProgramName, unreadable) ||
          fs::exists(folder / "Chartlist.txt", unreadable));
}

/// Hidden folders and the system's own are large, and hold no RPE.
bool is_worth_searching(const fs::directory_entry& entry) {
  constexpr std::array kSkipped{"windows", "programdata", "appdata", "node_modules"};
  const std::string name = lower_case(os::to_utf8(entry.path().filename()));
  std::error_code unreadable;
  return !name.starts_with('.') && !name.starts_with('$') &&
         std::ranges::find(kSkipped, name) == kSkipped.end() && entry.is_directory(unreadable);
}

/// Breadth first, so that the limit cuts off the deepest folders.
std::vector<fs::path> installations_under(const fs::path& place, const std::stop_token& stop) {
  struct Pending {
    fs::path folder;
    int depth = 0;
  };
  std::vector<fs::path> found;
  int entries_left = kMostEntriesPerPlace;
  for (std::deque<Pending> pending{{.folder = place}}; !pending.empty(); pending.pop_front()) {
    throw_if_stopped(stop);
    const Pending next = pending.front();
    if (is_rpe_installation(next.folder)) {
      found.push_back(next.folder);
    } else if (next.depth < kDeepestSearch) {
      std::error_code error;
      for (fs::directory_iterator it(next.folder, error);
           !error && it != end(it) && entries_left > 0; it.increment(error), --entries_left) {
        if (is_worth_searching(*it)) {
          pending.push_back({.folder = it->path(), .depth = next.depth + 1});
        }
      }
    }
  }
  return found;
}

}  // namespace

fs::path folder_to_watch(const fs::path& folder) {
  return is_rpe_installation(folder) ? folder / "Resources" : folder;
}

std::vector<fs::path> find_rpe_resources(const std::vector<fs::path>& places,
                                         const std::stop_token& stop) {
  std::vector<fs::path> found;
  for (const fs::path& place : places) {
    for (const fs::path& installation : installations_under(place, stop)) {
      fs::path resources = (installation / "Resources").lexically_normal();
      if (std::ranges::find(found, resources) == found.end()) found.push_back(std::move(resources));
    }
  }
  return found;
}

std::vector<fs::path> likely_rpe_places() {
  std::vector<fs::path> places = folders_of_running_program(kRpeProgramName);
  if (const fs::path program = own_program_path(); !program.empty()) {
    // chartd was unzipped into RPE's folder, or next to it.
    places.push_back(program.parent_path());
    places.push_back(program.parent_path().parent_path());
  }
  const std::vector<fs::path> usual = usual_program_folders();
  places.insert(places.end(), usual.begin(), usual.end());
  return places;
}

}  // namespace chartd::server
