#include <gmock/gmock.h>

#include <filesystem>

#include "common/base/sha256.hpp"
#include "common/os/path.hpp"
#include "tests/harness/daemon.hpp"
#include "tests/support/sample_song.hpp"

namespace chartd::test {
namespace {

using testing::HasSubstr;

/// The files that the cache has for a file of a package.
std::vector<std::filesystem::path> analyses_of(const Daemon& daemon, const std::string& bytes) {
  std::vector<std::filesystem::path> found;
  const std::string hash = sha256_hex(bytes).substr(0, 16);
  std::error_code changed;
  for (std::filesystem::recursive_directory_iterator entry(daemon.data_dir(), changed), end;
       !changed && entry != end; entry.increment(changed)) {
    const std::string name = os::to_utf8(entry->path());
    if (name.find(hash) != std::string::npos && name.find("analysis") != std::string::npos)
      found.push_back(entry->path());
  }
  return found;
}

Outcome chartctl_alone(Words arguments) {
  arguments.insert(arguments.begin(), os::to_utf8(program_path("chartctl")));
  return run(arguments);
}

TEST(DeepCheck, FixOffsetAutoBringsTheLagToZero) {
  const TempDir folder;
  const std::string in = os::to_utf8(folder / "in.pez");
  const std::string out = os::to_utf8(folder / "out.pez");
  const auto lag_of_output = [&] {
    return Json::parse(chartctl_alone({"check", out, "--deep", "--format", "json"})
                           .output)["timing"]["lag_ms"]
        .get<double>();
  };
  write_bytes(folder / "in.pez", zip_of(song_files(15, 0.08)));
  EXPECT_EQ(chartctl_alone({"check", in, "--strict"}).status, 0);
  EXPECT_EQ(chartctl_alone({"check", in, "--strict", "--deep"}).status, 1);
  EXPECT_THAT(chartctl_alone({"check", in, "--deep", "--format", "html"}).output,
              HasSubstr("<polyline"));
  EXPECT_EQ(chartctl_alone({"fix", in, "-o", out, "--offset", "auto"}).status, 0);
  EXPECT_NEAR(lag_of_output(), 0, 3);
  EXPECT_EQ(chartctl_alone({"fix", in, "-o", out, "--offset", "-25"}).status, 0);
  EXPECT_NEAR(lag_of_output(), 105, 2);
}

TEST(DeepCheck, FixWritesNothingWithoutAClearOffset) {
  const TempDir folder;
  const auto refusal = [&](const Files& files, const std::string& offset) {
    write_bytes(folder / "in.pez", zip_of(files));
    const Outcome outcome = chartctl_alone({"fix", os::to_utf8(folder / "in.pez"), "-o",
                                            os::to_utf8(folder / "out.pez"), "--offset", offset});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_FALSE(std::filesystem::exists(folder / "out.pez"));
    return outcome.errors;
  };
  EXPECT_THAT(refusal(sample_files(), "auto"), HasSubstr("no clear match"));
  EXPECT_THAT(refusal(song_files(15, 0, 1.004), "auto"), HasSubstr("the lag moves"));
  EXPECT_THAT(refusal(sample_files(), "soon"), HasSubstr("must be auto, or a number"));
}

TEST(DeepCheck, TheServerAnalysesAfterAPublishAndKeepsTheMusicsAnalysis) {
  const Daemon daemon;
  Files files = song_files(15, 0.08);
  const std::string first = "/api/v1/charts/" + daemon.upload(zip_of(files));
  ASSERT_TRUE(eventually([&] { return !analyses_of(daemon, files["song.wav"]).empty(); }));
  EXPECT_NEAR(daemon.get_json(first + "/report?deep=1")["timing"]["lag_ms"], 80, 2);
  EXPECT_EQ(daemon.get_json(first + "/report").at("timing"), nullptr);

  // An analysis of silence in its place shows whether the next revision decodes the music again.
  write_bytes(analyses_of(daemon, files["song.wav"]).at(0), "{\"onsets\":0}\n");
  files["chart.json"] += ' ';
  const std::string second = "/api/v1/charts/" + daemon.upload(zip_of(files));
  EXPECT_EQ(daemon.get_json(second + "/report?deep=1").at("timing"), nullptr);

  daemon.call("DELETE", first);
  daemon.call("DELETE", second);
  EXPECT_TRUE(eventually([&] { return analyses_of(daemon, files["song.wav"]).empty(); }));
}

TEST(DeepCheck, DeepDecidesOneAnswerAndIsNotStoredAsThePlainReport) {
  const Daemon daemon;
  const Files files = song_files(15, 0.08);
  const std::string package = zip_of(files);
  EXPECT_EQ(daemon.call("POST", "/api/v1/validate?strict=1", package).status, 200);
  EXPECT_EQ(daemon.call("POST", "/api/v1/validate?strict=1&deep=1", package).status, 422);
  EXPECT_EQ(verdict(daemon.call("POST", "/api/v1/validate?deep=maybe", package)),
            "400 bad-parameter");
  EXPECT_THAT(analyses_of(daemon, files.at("song.wav")), testing::IsEmpty());
  EXPECT_THAT(daemon.call("PUT", "/test.pez?deep=1", package).body, HasSubstr("offset-mismatch"));
  EXPECT_EQ(daemon.get_json("/api/v1/charts/current/report")["counts"]["warning"], 0);

  const HttpReply page =
      daemon.call("GET", "/api/v1/charts/current/report?deep=1&format=html&lang=zh");
  EXPECT_THAT(page.body, testing::AllOf(HasSubstr("音符与音乐没有对齐"), HasSubstr("<polyline")));
  EXPECT_THAT(page.header("content-disposition"), testing::StartsWith("attachment"));
  EXPECT_THAT(page.header("content-security-policy"), testing::StartsWith("sandbox"));
  EXPECT_EQ(verdict(daemon.call("GET", "/api/v1/charts/current/report?format=pdf")),
            "400 bad-parameter");
}

}  // namespace
}  // namespace chartd::test
