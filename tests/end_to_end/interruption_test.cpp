#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <random>

#include "tests/harness/process.hpp"
#include "tests/harness/raw_socket.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::test {
namespace {

struct CtrlC : testing::Test {
  /// Interrupts chartctl once it has begun to write, and returns its exit status.
  int interrupt(const Words& arguments) {
    Process chartctl(Words{program_path("chartctl")} + arguments + Words{"-o", output / "out.pez"});
    EXPECT_TRUE(eventually([&] { return !is_output_empty() || !chartctl.is_running(); }));
    EXPECT_FALSE(is_output_empty()) << chartctl.errors();
    chartctl.signal(kSigInt);
    return chartctl.wait();
  }

  bool is_output_empty() const { return std::filesystem::is_empty(output.path()); }

  const TempDir output;
};

TEST_F(CtrlC, LeavesNothingOfAPull) {
  const ListeningSocket silent;
  const std::string url = "http://127.0.0.1:" + std::to_string(silent.port());
  EXPECT_NE(interrupt({"--server", url, "pull", std::string(64, 'a')}), 0);
  EXPECT_TRUE(is_output_empty());
}

TEST_F(CtrlC, LeavesNothingOfAPackOrAFix) {
  const TempDir folder;
  const Sample sample;
  sample.write_folder(folder.path());
  std::string noise(std::size_t{1} << 20, '\0');
  std::ranges::generate(noise, std::minstd_rand(1));
  std::string music = sample.files().at(2).bytes;
  for (int i = 0; i < 48; ++i) music += noise;
  write_bytes(folder / "music.wav", music);

  for (const char* command : {"pack", "fix"}) {
    // A run that finishes before the signal comes shows nothing, and is repeated.
    ASSERT_TRUE(eventually([&] {
      interrupt({command, folder.path()});
      return !std::filesystem::remove(output / "out.pez");
    }));
    EXPECT_TRUE(is_output_empty()) << command;
  }
}

}  // namespace
}  // namespace chartd::test
