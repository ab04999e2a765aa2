#include "server/sources/rpe_server.hpp"

#include <vector>

#include "common/base/text.hpp"
#include "common/net/http_client.hpp"
#include "common/net/lan.hpp"
#include "common/os/machine.hpp"
#include "server/platform/desktop.hpp"
#include "server/sources/rpe_folders.hpp"

namespace chartd::server {
namespace {

constexpr std::chrono::milliseconds kProbeTimeout = std::chrono::seconds(2);
constexpr std::size_t kProbedBytes = 16;

/// The start of what the address serves: empty text for a refusal, and nothing for no answer.
std::optional<std::string> first_bytes_at(const std::string& url) {
  const std::optional<WebUrl> parsed = parse_web_url(url);
  if (!parsed) return std::nullopt;
  std::string bytes;
  const std::stop_source has_enough;
  const auto keep = [&](std::string_view more) {
    bytes += more.substr(0, kProbedBytes);
    if (bytes.size() >= kProbedBytes) has_enough.request_stop();
  };
  try {
    http_call(*parsed, {.sink = keep, .timeout = kProbeTimeout, .stop = has_enough.get_token()});
  } catch (const NetworkError&) {
    if (bytes.empty()) return std::nullopt;
  }
  return bytes;
}

}  // namespace

bool is_on_local_port(const std::string& url, int port) {
  const std::optional<WebUrl> parsed = parse_web_url(url);
  if (!parsed || parsed->port != std::to_string(port)) return false;
  const std::string own_name = lower_case(os::host_name());
  return is_this_machine(parsed->host) || parsed->host == own_name ||
         parsed->host == own_name + ".local";
}

bool is_chartd_at(const std::string& url) {
  return first_bytes_at(url + "healthz").value_or("").starts_with(R"({"status":"ok",)");
}

std::optional<std::string> find_rpe_server(int port) {
  const std::string on_loopback = http_url("127.0.0.1", port);
  if (is_chartd_at(on_loopback)) return std::nullopt;
  const bool is_rpe_running = !folders_of_running_program(kRpeProgramName).empty();
  // RPE serves phones, so it may listen at a LAN address alone.
  std::vector<std::string> urls{on_loopback};
  for (const os::AdapterAddress& own : lan_addresses()) {
    if (own.kind != os::AdapterKind::virtual_network) urls.push_back(http_url(own.address, port));
  }
  for (const std::string& url : urls) {
    const std::optional<std::string> served = first_bytes_at(url + "test.pez");
    if (!served) continue;
    const bool is_zip = served->starts_with("PK");
    return is_zip || is_rpe_running ? std::optional(url) : std::nullopt;
  }
  return is_rpe_running ? std::optional(on_loopback) : std::nullopt;
}

}  // namespace chartd::server
