#pragma once

#include <cstdint>
#include <optional>

namespace chartd::server {

/// Sends part of a file to a non-blocking socket without copying it through the process.
/// Returns the bytes sent, 0 if the socket is full, and nothing if it or the file has failed.
std::optional<std::uint64_t> send_file_part(int socket, int file, std::uint64_t offset,
                                            std::uint64_t length);

/// The flag for a send whose bytes should share a packet with those that follow.
int more_follows_flag();

}  // namespace chartd::server
