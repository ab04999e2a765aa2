#pragma once

#include <filesystem>
#include <vector>

#include "server/library/publisher.hpp"
#include "server/sources/source.hpp"

// What a start brings into the library: the paths among chartd's arguments, which is how Windows
// passes what is dropped on a program, and the demo.

namespace chartd::server {

struct DroppedPaths {
  std::vector<Source> folders;
  std::vector<std::filesystem::path> packages;
};

/// Throws a UserError for a path that is neither a folder nor a file.
DroppedPaths sort_dropped_paths(const std::vector<std::filesystem::path>& paths);

/// Publishes a copy of the file. If it is refused, it prints why, and chartd serves on.
void publish_dropped_package(const std::filesystem::path& path, const Settings& settings,
                             Library& library, Publisher& publisher);

/// Does nothing unless the library is empty.
void publish_demo(Library& library, Publisher& publisher);

}  // namespace chartd::server
