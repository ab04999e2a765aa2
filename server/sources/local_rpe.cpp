#include "server/sources/local_rpe.hpp"

#include <algorithm>

#include "common/base/text.hpp"
#include "common/net/url.hpp"
#include "common/system/machine.hpp"
#include "server/http/address.hpp"

namespace chartd::server {

bool follows_own_port(const Settings& settings) {
  std::vector<std::string> own = old_lan_addresses();
  own.insert(own.end(), {"localhost", lower_case(host_name()), lower_case(host_name()) + ".local"});
  return std::ranges::any_of(settings.follow, [&](const std::string& text) {
    const WebUrl url = parse_web_url(text).value();
    const auto address = parse_address(url.host);
    return url.port == std::to_string(settings.port) &&
           ((address && address->is_loopback()) || std::ranges::count(own, url.host) > 0);
  });
}

}  // namespace chartd::server
