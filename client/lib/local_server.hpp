#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "client/lib/endpoint.hpp"

// What the data folder of a chartd on this machine tells a client.

namespace chartd::client {

/// The address of the chartd that uses the folder. Empty unless it answers there, since a crash
/// leaves the address behind.
std::optional<std::string> running_server_url(const std::filesystem::path& data_dir);

/// The folder's token if `server` is on this machine, which the token must never leave. Else, or if
/// the file cannot be read, it is empty.
std::string local_token(const Endpoint& server, const std::filesystem::path& data_dir);

}  // namespace chartd::client
