#pragma once

#include <filesystem>
#include <string>

#include "server/app/dropped_paths.hpp"
#include "server/library/space_reserve.hpp"
#include "server/runtime/settings.hpp"

// How a second start finds the chartd that has the data folder.

namespace chartd::server {

/// Keeps the server's local address in the data folder while it lives.
class AddressFile {
 public:
  /// A failure to write is only logged: a full disk must not keep chartd from serving.
  AddressFile(const std::filesystem::path& data_dir, const std::string& url, SpaceReserve& reserve);
  ~AddressFile();
  AddressFile(const AddressFile&) = delete;
  AddressFile& operator=(const AddressFile&) = delete;

 private:
  std::filesystem::path path_;
};

/// Opens the host's desk of the server at `url` in the default browser, or logs that it cannot.
void open_desk(const Settings& settings, const std::string& url);

/// Gives the running chartd what was dropped, and opens its desk if the settings say so. Throws a
/// UserError if that one does not answer, or refuses something.
void hand_over_to_running_server(Settings settings, const DroppedPaths& dropped);

}  // namespace chartd::server
