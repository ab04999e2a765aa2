#include <gmock/gmock.h>

#include "common/base/stop.hpp"
#include "common/os/file_system.hpp"
#include "common/package/package.hpp"
#include "common/package/zip_writer.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

StreamedZipEntry streamed_entry(const std::string& name, std::string_view bytes) {
  return {.name = name, .size = bytes.size(), .open = [bytes] { return memory_source(bytes); }};
}

TEST(Zip, CanBeRemovedWhileItIsRead) {
  const TempDir folder;
  const std::string song = wav_bytes(30);
  write_zip_file(folder / "群青.pez", {streamed_entry("song.wav", song)});
  const Package package(folder / "群青.pez", {});
  os::remove_file(folder / "群青.pez");
  EXPECT_EQ(package.read(*package.find("song.wav")), song);
}

TEST(Zip, AFailedWriteKeepsTheOldFileAndLeavesNoOther) {
  const TempDir folder;
  write_bytes(folder / "out.pez", "old");
  const StreamedZipEntry failing{
      .name = "b", .size = 1, .open = []() -> ByteSource { throw std::domain_error("lost"); }};
  EXPECT_THROW(write_zip_file(folder / "out.pez", {streamed_entry("a", "1"), failing}),
               std::domain_error);
  EXPECT_EQ(read_bytes(folder / "out.pez"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Zip, AFailureNamesTheOutputAndNotItsTemporaryFile) {
  const TempDir folder;
  EXPECT_THAT([&] { write_zip_file(folder / "absent/out.pez", {streamed_entry("a", "1")}); },
              testing::ThrowsMessage<os::FileError>(testing::HasSubstr("out.pez")));
}

TEST(Zip, AStopEndsAReadWithStopped) {
  const TempDir folder;
  write_bytes(folder / "in.pez", zip_of(sample_files()));
  std::stop_source stop;
  const Package package(folder / "in.pez", {}, stop.get_token());
  stop.request_stop();
  EXPECT_THROW(package.read(package.files().front()), Stopped);
}

}  // namespace
}  // namespace chartd::test
