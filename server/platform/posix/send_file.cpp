#include "server/platform/send_file.hpp"

#include <boost/asio/redirect_error.hpp>
#include <sys/sendfile.h>

#include <algorithm>
#include <cerrno>

namespace chartd::server {

Task<bool> async_send_file(Socket& socket, const FileRange& range, const SendProgress& on_sent) {
  constexpr std::uint64_t kBytesPerTurn = std::uint64_t{2} * 1024 * 1024;
  boost::system::error_code error;
  auto token = boost::asio::redirect_error(kAwait, error);
  auto position = static_cast<off_t>(range.offset);
  for (std::uint64_t left = range.length; !error;) {
    // The kernel sends straight from its cache, with no copy through this process.
    const ssize_t sent =
        ::sendfile(socket.native_handle(), static_cast<int>(range.file.native_handle()), &position,
                   std::min(left, kBytesPerTurn));
    if (sent > 0) {
      left -= static_cast<std::uint64_t>(sent);
      on_sent(static_cast<std::uint64_t>(sent));
    }
    if (left == 0) co_return true;
    if (sent == 0 || (sent < 0 && errno != EAGAIN && errno != EINTR)) break;
    co_await socket.async_wait(Socket::wait_write, token);
  }
  co_return false;
}

}  // namespace chartd::server
