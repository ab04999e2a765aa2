#pragma once

#include <cstdint>
#include <functional>

#include "common/os/file.hpp"
#include "server/runtime/network.hpp"

namespace chartd::server {

struct FileRange {
  const os::File& file;
  std::uint64_t offset = 0;
  std::uint64_t length = 0;
};

/// Hears of each part that the socket has taken.
using SendProgress = std::function<void(std::uint64_t bytes)>;

/// Sends part of a file over a non-blocking socket, and gives other connections their turns
/// meanwhile. False if the socket fails or is cancelled, or if the file is too short.
Task<bool> async_send_file(Socket& socket, const FileRange& range, const SendProgress& on_sent);

}  // namespace chartd::server
