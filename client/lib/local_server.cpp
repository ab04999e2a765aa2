#include "client/lib/local_server.hpp"

#include <chrono>
#include <stdexcept>

#include "client/lib/requests.hpp"
#include "common/base/data_dir.hpp"
#include "common/net/lan.hpp"

namespace chartd::client {

std::optional<std::string> running_server_url(const std::filesystem::path& data_dir) try {
  constexpr std::chrono::seconds kProbeTimeout{2};
  const Endpoint recorded{.url = read_address(data_dir)};
  if (recorded.url.empty()) return std::nullopt;
  if (call(recorded, "/healthz", {}, {.timeout = kProbeTimeout}).status != kHttpOk) {
    return std::nullopt;
  }
  return recorded.url;
} catch (const std::runtime_error&) {
  return std::nullopt;  // the file cannot be read, or nothing answers
}

std::string local_token(const Endpoint& server, const std::filesystem::path& data_dir) try {
  return is_this_machine(url_of(server).host) ? read_token(data_dir) : "";
} catch (const std::runtime_error&) {
  return {};  // the request that follows will say what is wrong
}

}  // namespace chartd::client
