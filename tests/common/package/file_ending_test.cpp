#include "common/package/file_ending.hpp"

#include <gtest/gtest.h>

#include "common/derive/demo/demo.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

FileEnding ending_of_bytes(const std::string& bytes) {
  const TempDir folder;
  write_bytes(folder / "file", bytes);
  return ending_of(os::File::open(folder / "file"));
}

TEST(FileEnding, AFormatThatMarksItsEndShowsEveryCut) {
  std::string last_page = ogg_page(44100, "sound");
  last_page[5] = 4;
  std::string wav = wav_bytes(1);
  wav.back() = 1;
  for (const std::string& whole :
       {wav, demo::cover_png(), ogg_page(0, "\1vorbis" + std::string(23, '\1')) + last_page}) {
    EXPECT_EQ(ending_of_bytes(whole), FileEnding::complete);
    for (const std::size_t missing : {1, 7, 33}) {
      EXPECT_EQ(ending_of_bytes(whole.substr(0, whole.size() - missing)), FileEnding::cut_short);
    }
  }
}

TEST(FileEnding, OtherFilesTellLess) {
  std::string preallocated = wav_bytes(1);
  std::fill(preallocated.begin() + 4000, preallocated.end(), '\0');
  for (const std::string& bytes : {mp3_bytes(20), preallocated, std::string()}) {
    EXPECT_EQ(ending_of_bytes(bytes), FileEnding::unknown);
  }
  EXPECT_EQ(ending_of_bytes(R"({"META": )"), FileEnding::complete);
}

}  // namespace
}  // namespace chartd::test
