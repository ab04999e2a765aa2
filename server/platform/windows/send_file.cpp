#include "server/platform/send_file.hpp"

#include <boost/asio/redirect_error.hpp>
#include <boost/asio/write.hpp>

#include <algorithm>
#include <string>

namespace chartd::server {
namespace {

/// Empty if the file ends there or cannot be read.
std::string read_part(const os::File& file, std::uint64_t offset, std::uint64_t most) try {
  constexpr std::uint64_t kBytesPerTurn = std::uint64_t{128} * 1024;
  return file.read_at(offset, std::min(most, kBytesPerTurn));
} catch (const os::FileError&) {
  return {};
}

}  // namespace

// TransmitFile would save a copy, but a desktop Windows runs only two of those at a time.
Task<bool> async_send_file(Socket& socket, const FileRange& range, const SendProgress& on_sent) {
  boost::system::error_code error;
  auto token = boost::asio::redirect_error(kAwait, error);
  for (std::uint64_t done = 0; done < range.length;) {
    const std::string part = read_part(range.file, range.offset + done, range.length - done);
    if (part.empty()) co_return false;
    const auto buffer = boost::asio::buffer(part);
    co_await boost::asio::async_write(socket, buffer, token);
    if (error) co_return false;
    done += part.size();
    on_sent(part.size());
  }
  co_return true;
}

}  // namespace chartd::server
