#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "common/check/media_analysis.hpp"
#include "common/check/report.hpp"
#include "common/derive/fix/fix.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/sample_song.hpp"

namespace chartd::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

/// Keeps the bytes, as the server does.
class CountingCache : public MediaCache {
 public:
  std::optional<MediaAnalysis> find(const std::string& sha256, MediaRole /*role*/) override {
    return bytes_.contains(sha256) ? read_media_analysis(bytes_[sha256]) : std::nullopt;
  }
  void keep(const std::string& sha256, MediaRole /*role*/, const MediaAnalysis& analysis) override {
    bytes_[sha256] = to_bytes(analysis);
    ++decodings;
  }

  int decodings = 0;

 private:
  std::map<std::string, std::string> bytes_;
};

Inspection deep(const Files& files, MediaCache* cache = nullptr) {
  return inspect_bytes(raw_zip(entries_of(files)), {.is_deep = true, .media_cache = cache});
}

/// A song of the corpus by its path there, or made-up music for an empty one.
class PlantedFaults : public testing::TestWithParam<std::pair<const char*, double>> {
 protected:
  void SetUp() override {
    const std::string_view path = GetParam().first;
    const auto corpus = corpus_path();
    if (!path.empty() && !corpus) GTEST_SKIP() << "no corpus";
    files_ = path.empty() ? song_files(30, GetParam().second / 1000) : files_in(*corpus / path);
    unchanged_ = deep(files_, &cache_);
  }

  template <typename Edit>
  Files with_chart(const Edit& edit) const {
    Files files = files_;
    std::string& text = files.at(unchanged_.info.chart);
    Json chart = Json::parse(text);
    edit(chart);
    text = chart.dump();
    return files;
  }

  CountingCache cache_;
  Files files_;
  Inspection unchanged_;
};

// One test, since each would decode the song again.
TEST_P(PlantedFaults, AreFoundAndMended) {
  const double lag_ms = unchanged_.timing.value().lag_ms;
  EXPECT_NEAR(lag_ms, GetParam().second, 2.5);
  EXPECT_EQ(unchanged_.findings.count(Rule::offset_mismatch), GetParam().second > 20 ? 1 : 0);
  EXPECT_EQ(unchanged_.findings.count(Rule::tempo_drift), 0);
  EXPECT_EQ(unchanged_.findings.count(Rule::media_damaged), 0);

  double bpm = 0;
  const Inspection faster = deep(with_chart([&](Json& chart) {
                                   bpm = chart["BPMList"][0]["bpm"];
                                   for (Json& change : chart["BPMList"])
                                     change["bpm"] = change["bpm"].get<double>() * 1.001;
                                 }),
                                 &cache_);
  const std::string& message = first_finding(faster, Rule::tempo_drift).message.english;
  EXPECT_NEAR(std::stod(message.substr(message.rfind(' '))), bpm, 0.021) << message;
  EXPECT_EQ(faster.findings.count(Rule::offset_mismatch), 0);

  for (const int delay_ms : {-87, 33}) {
    const Files delayed = with_chart([&](Json& chart) {
      chart["META"]["offset"] = chart["META"]["offset"].get<int>() - delay_ms;
    });
    const double found_ms = deep(delayed, &cache_).timing.value().lag_ms;
    EXPECT_NEAR(found_ms - lag_ms, delay_ms, 2);
    if (delay_ms < 0) continue;
    const TempDir folder;
    write_bytes(folder / "in.pez", raw_zip(entries_of(delayed)));
    fix_for_phira({.input = {.path = folder / "in.pez"},
                   .output = folder / "out.pez",
                   .offset_shift_seconds = found_ms / 1000});
    const Inspection mended =
        inspect({.path = folder / "out.pez", .is_deep = true, .media_cache = &cache_});
    EXPECT_NEAR(mended.timing.value().lag_ms, 0, 3);
  }
  EXPECT_EQ(cache_.decodings, 2);  // the music and the cover, once
}

// The lags of the corpus's Oggs were measured by another program.
INSTANTIATE_TEST_SUITE_P(Songs, PlantedFaults,
                         testing::Values(std::pair("", 40.0), std::pair("packages/stay.zip", 18.0),
                                         std::pair("packages/odd-easings.zip", 49.0),
                                         std::pair("packages/no-info.zip", 19.0),
                                         std::pair("folders/56493618", 75.0)));

TEST(DeepCheck, TheReportGivesTheTimingAndTheNumberToWrite) {
  Files files = song_files(15, 0.161);
  Json chart = Json::parse(files["chart.json"]);
  chart["META"]["offset"] = 30;
  files["chart.json"] = chart.dump();
  files["info.yml"] = "offset: 0.07\n";
  const Report report = make_report(deep(files));
  const Json timing = report_to_json(report, Language::english)["timing"];
  const double lag_ms = timing["lag_ms"];
  EXPECT_NEAR(lag_ms, 61, 2);
  EXPECT_NEAR(timing["suggested_offset_seconds"], 0.161, 0.002);
  EXPECT_NEAR(timing["drift_ms"], 0, 2);
  EXPECT_GT(timing["confidence"], 0.9);
  const auto finding =
      std::ranges::find(report.findings, "offset-mismatch", &ReportedFinding::rule);
  ASSERT_NE(finding, report.findings.end());
  EXPECT_THAT(finding->fix.english,
              HasSubstr(fmt::format("In chart.json, change META.offset from 30 to {}",
                                    30 + std::lround(lag_ms))));
  EXPECT_EQ(report_json(read_report(report_json(report))), report_json(report));
  EXPECT_THAT(report_text(report), HasSubstr("The music lags the notes by +"));
}

TEST(DeepCheck, APecChartIsToldItsFirstLine) {
  Files files = song_files(15, 0.051);
  std::string pec = "175\nbp 0 120\ncv 0 0 10\ncp 0 0 1024 300\ncd 0 0 0\nca 0 0 255\n";
  for (const double at_beat : song_beats(15))
    pec += fmt::format("n1 0 {} 0 1 0\n# 1\n& 1\n", at_beat);
  files["chart.json"] = pec;
  const Inspection inspection = deep(files);
  const Finding& finding = first_finding(inspection, Rule::offset_mismatch);
  EXPECT_EQ(finding.place.text_line, 1);
  EXPECT_THAT(finding.fix.english, HasSubstr("change the first line from 175 to 22"));
}

TEST(DeepCheck, APlainCheckDecodesNothing) {
  Files files = song_files(15, 0.1);
  files["cover.png"].resize(5000);
  const Inspection plain = inspect_bytes(zip_of(files));
  EXPECT_THAT(fired(plain), ElementsAre());
  EXPECT_EQ(report_to_json(make_report(plain), Language::english).at("timing"), nullptr);
}

TEST(DeepCheck, DamagedMusicGivesNoAdviceAndItsFaultIsCached) {
  Files files = song_files(30, 0.1);
  files["song.wav"].resize(files["song.wav"].size() - 10'000);
  CountingCache cache;
  const Inspection first = deep(files, &cache);
  EXPECT_THAT(fired(first), ElementsAre("media-damaged"));
  EXPECT_FALSE(first.timing);
  EXPECT_EQ(report_json(make_report(deep(files, &cache))), report_json(make_report(first)));
  EXPECT_EQ(cache.decodings, 2);
}

TEST(DeepCheck, LooksAtTexturesAndHitSoundsButNotAtUnusedFiles) {
  Files files = song_files(3);
  Json chart = Json::parse(files["chart.json"]);
  chart["judgeLineList"][0]["Texture"] = "line.jpg";
  chart["judgeLineList"][0]["notes"][0]["hitsound"] = "hit.wav";
  files["chart.json"] = chart.dump();
  files["line.jpg"] = files["unused.jpg"] = picture_file(MediaKind::jpeg, 99, 99).substr(0, 1500);
  files["hit.wav"] = wav_bytes(1).substr(0, 1500);
  std::vector<std::string> damaged;
  for (const ReportedFinding& finding : make_report(deep(files)).findings) {
    if (finding.rule == "media-damaged") damaged.push_back(finding.file);
  }
  EXPECT_THAT(damaged, ElementsAre("hit.wav", "line.jpg"));
}

TEST(DeepCheck, APictureThatClaimsToBeHugeIsNotDecoded) {
  Files files = song_files(3);
  files["cover.png"] = png_header(900'000, 900'000);
  const Inspection inspection = deep(files);
  EXPECT_THAT(first_finding(inspection, Rule::limit_exceeded).message.english,
              HasSubstr("max_picture_pixels"));
}

TEST(DeepCheck, ATimeoutWhileDecodingIsAFinding) {
  // It asks for the cover just after the music's decoding has begun.
  struct TimingOutCache : CountingCache {
    std::optional<MediaAnalysis> find(const std::string& /*sha256*/, MediaRole role) override {
      if (role == MediaRole::picture) time_up.request_stop();
      return std::nullopt;
    }
    std::stop_source time_up;
  } cache;
  const Inspection inspection =
      inspect_bytes(zip_of(song_files(15)), {.stop = cache.time_up.get_token(),
                                             .timeout = cache.time_up.get_token(),
                                             .is_deep = true,
                                             .media_cache = &cache});
  EXPECT_THAT(fired(inspection), Contains("limit-exceeded"));
  EXPECT_FALSE(inspection.timing);
}

}  // namespace
}  // namespace chartd::test
