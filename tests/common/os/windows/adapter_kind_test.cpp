#include "common/os/windows/adapter_kind.hpp"

#include <gtest/gtest.h>

namespace chartd::test {
namespace {

// IANA's interface types.
constexpr unsigned kEthernet = 6;
constexpr unsigned kPpp = 23;
constexpr unsigned kWifi = 71;

os::AdapterKind kind_of_hardware(unsigned type, const char* description) {
  return os::kind_of({.type = type, .is_hardware = true, .description = description});
}

TEST(WindowsAdapters, CardsAreWifiOrEthernet) {
  EXPECT_EQ(kind_of_hardware(kWifi, "Intel(R) Wi-Fi 6 AX201 160MHz"), os::AdapterKind::wifi);
  EXPECT_EQ(kind_of_hardware(kEthernet, "Realtek PCIe GbE Family Controller"),
            os::AdapterKind::ethernet);
}

TEST(WindowsAdapters, ThoseOfVirtualMachinesAndVpnsAreVirtual) {
  for (const char* description :
       {"Hyper-V Virtual Ethernet Adapter #2", "VirtualBox Host-Only Ethernet Adapter",
        "TAP-Windows Adapter V9", "Famatech Radmin VPN Ethernet Adapter"}) {
    EXPECT_EQ(kind_of_hardware(kEthernet, description), os::AdapterKind::virtual_network)
        << description;
  }
  EXPECT_EQ(kind_of_hardware(kPpp, "Office"), os::AdapterKind::virtual_network);
  EXPECT_EQ(os::kind_of({.type = kEthernet, .is_hardware = false, .description = "Unknown"}),
            os::AdapterKind::virtual_network);
}

TEST(WindowsAdapters, AGatewayMakesHyperVsSwitchTheRealNetworkButNotAVpn) {
  const auto with_gateway = [](const char* description) {
    return os::kind_of({.type = kEthernet, .has_gateway = true, .description = description});
  };
  EXPECT_EQ(with_gateway("Hyper-V Virtual Ethernet Adapter"), os::AdapterKind::ethernet);
  EXPECT_EQ(with_gateway("TAP-Windows Adapter V9"), os::AdapterKind::virtual_network);
}

}  // namespace
}  // namespace chartd::test
