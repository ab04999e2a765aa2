#include "server/platform/send_file.hpp"

#include <sys/sendfile.h>
#include <sys/socket.h>

#include <cerrno>

namespace chartd::server {

std::optional<std::uint64_t> send_file_part(int socket, int file, std::uint64_t offset,
                                            std::uint64_t length) {
  auto position = static_cast<off_t>(offset);
  ssize_t sent = 0;
  do {
    sent = ::sendfile(socket, file, &position, length);
  } while (sent < 0 && errno == EINTR);
  if (sent > 0) return sent;
  if (sent < 0 && errno == EAGAIN) return 0;
  return std::nullopt;
}

int more_follows_flag() { return MSG_MORE; }

}  // namespace chartd::server
