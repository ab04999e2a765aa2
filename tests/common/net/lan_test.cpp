#include "common/net/lan.hpp"

#include <gmock/gmock.h>

#include "common/net/address.hpp"

namespace chartd {
namespace {

TEST(Lan, WifiAndEthernetComeBeforeEveryVirtualNetwork) {
  using enum os::AdapterKind;
  std::vector<std::string> ranked;
  for (const os::AdapterAddress& entry :
       ranked_for_phones({{"vEthernet (WSL)", virtual_network, false, "192.168.80.1"},
                          {"VPN", virtual_network, true, "192.168.9.2"},
                          {"Unplugged", ethernet, false, "169.254.3.4"},
                          {"WLAN", wifi, true, "fe80::1"},
                          {"WLAN", wifi, true, "2001:db8::1"},
                          {"To a printer", ethernet, false, "192.168.0.2"},
                          {"Ethernet", ethernet, true, "192.168.1.2"},
                          {"WLAN", wifi, true, "10.0.0.2"}})) {
    ranked.push_back(entry.address);
  }
  EXPECT_THAT(ranked, testing::ElementsAre("10.0.0.2", "192.168.1.2", "192.168.0.2", "2001:db8::1",
                                           "192.168.9.2", "192.168.80.1"));
}

TEST(Lan, KnowsThisMachineByAnySpellingOfLoopback) {
  for (const char* host : {"localhost", "127.0.0.9", "::1", "::ffff:127.0.0.1"}) {
    EXPECT_TRUE(is_this_machine(host)) << host;
  }
  EXPECT_FALSE(is_this_machine("127.0.0.1.site.test"));
  EXPECT_FALSE(is_this_machine("2001:db8::77"));
}

TEST(Addresses, ANetworkHoldsTheAddressesOfItsPrefix) {
  const auto holds = [](const char* network, const char* address) {
    return contains(parse_network(network).value(), parse_address(address).value());
  };
  EXPECT_TRUE(holds("10.1.2.3/8", "10.255.255.255"));
  EXPECT_TRUE(holds("10.0.0.1", "::ffff:10.0.0.1"));
  EXPECT_TRUE(holds("::ffff:10.0.0.0/104", "10.9.9.9"));
  EXPECT_TRUE(holds("0.0.0.0/0", "192.0.2.1"));
  EXPECT_TRUE(holds("fd00::/8", "fd12::1"));
  EXPECT_FALSE(holds("10.0.0.0/8", "11.0.0.0"));
  EXPECT_FALSE(holds("10.0.0.1", "10.0.0.2"));
  EXPECT_FALSE(holds("0.0.0.0/0", "::1"));
  for (const char* bad : {"10.0.0.0/33", "::/129", "10.0.0.0/", "10.0.0.0/8x", "home", ""}) {
    EXPECT_FALSE(parse_network(bad)) << bad;
  }
}

}  // namespace
}  // namespace chartd
