#include "server/api/reachability.hpp"

#include <gmock/gmock.h>

namespace chartd::server {
namespace {

const os::AdapterAddress kWifi{"WLAN", os::AdapterKind::wifi, true, "192.168.1.2"};
const os::AdapterAddress kWifiV6{"WLAN", os::AdapterKind::wifi, true, "2001:db8::2"};
const os::AdapterAddress kHyperV{"vEthernet", os::AdapterKind::virtual_network, false,
                                 "172.20.0.1"};

std::vector<std::string> urls_of(const Settings& settings,
                                 const std::vector<os::AdapterAddress>& adapters) {
  std::vector<std::string> urls;
  for (const auto& address : server_addresses(settings, 80, adapters)) urls.push_back(address.url);
  return urls;
}

TEST(Reachability, AVirtualNetworkIsOfferedButNeverFirst) {
  using testing::ElementsAre;
  EXPECT_THAT(urls_of({}, {kWifi, kHyperV}),
              ElementsAre("http://192.168.1.2:80/", "http://172.20.0.1:80/"));
  EXPECT_THAT(urls_of({}, {kHyperV}), ElementsAre("http://localhost:80/", "http://172.20.0.1:80/"));
  EXPECT_THAT(urls_of({}, {}), ElementsAre("http://localhost:80/"));
}

TEST(Reachability, OnlyAddressesThatAreListenedAtAreOffered) {
  using testing::ElementsAre;
  EXPECT_THAT(urls_of({}, {kWifiV6}), ElementsAre("http://[2001:db8::2]:80/"));
  EXPECT_THAT(urls_of({.bind = "0.0.0.0"}, {kWifi, kWifiV6}),
              ElementsAre("http://192.168.1.2:80/"));
  EXPECT_THAT(urls_of({.bind = "127.0.0.1"}, {kWifi}), ElementsAre("http://127.0.0.1:80/"));
  EXPECT_THAT(urls_of({.public_url = "https://charts.test"}, {kHyperV}),
              ElementsAre("https://charts.test/", "http://172.20.0.1:80/"));
}

}  // namespace
}  // namespace chartd::server
