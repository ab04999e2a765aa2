#include <gmock/gmock.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <array>
#include <csignal>

#include "tests/harness/daemon.hpp"
#include "tests/harness/descriptor.hpp"

namespace chartd::test {
namespace {

using testing::HasSubstr;

TEST(Systemd, HearsOfReadinessLifeAndStopping) {
  const TempDir folder;
  const Descriptor socket(::socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK, 0));
  sockaddr_un address{AF_UNIX};
  (folder / "notify").string().copy(address.sun_path, sizeof address.sun_path - 1);
  ASSERT_EQ(::bind(socket.get(), reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
  const auto hears = [&](std::string_view state) {
    return eventually([&] {
      std::array<char, 64> message{};
      return ::recv(socket.get(), message.data(), message.size() - 1, 0) > 0 &&
             message.data() == state;
    });
  };
  Daemon daemon({}, {std::string("NOTIFY_SOCKET=") + address.sun_path, "WATCHDOG_USEC=900000"});
  EXPECT_TRUE(hears("READY=1"));
  EXPECT_TRUE(hears("WATCHDOG=1"));
  daemon.process().signal(SIGTERM);
  EXPECT_TRUE(hears("STOPPING=1"));
  EXPECT_EQ(daemon.stop(0), 0);
}

TEST(Systemd, PassesInItsSocket) {
  const std::string address = "127.0.0.1:" + std::to_string(free_port());
  Process activator({"systemd-socket-activate", "-E", "TSAN_OPTIONS", "-l", address,
                     program_path("chartd"), "--no-mdns"});
  ASSERT_TRUE(
      eventually([&] { return activator.errors().find("Listening on") != std::string::npos; }));
  EXPECT_THAT(client::Client({address}).request("GET", "/healthz"), HasSubstr("ok"));
  activator.signal(SIGTERM);
  EXPECT_EQ(activator.wait(), 0);
}

}  // namespace
}  // namespace chartd::test
