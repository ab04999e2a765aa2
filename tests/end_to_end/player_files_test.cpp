#include <gmock/gmock.h>
#include <sndfile.h>

#include <filesystem>
#include <map>

#include "common/base/sha256.hpp"
#include "common/decode/picture_decoder.hpp"
#include "common/decode/sound_decoder.hpp"
#include "tests/harness/daemon.hpp"
#include "tests/support/sample_song.hpp"

namespace chartd::test {
namespace {

/// With a Xing frame, and a bit rate that varies.
std::string mp3_song(double seconds, int rate = kSongRate) {
  return sound_file(song_samples({1, 2}, seconds * rate / kSongRate),
                    SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, rate);
}

/// Spoils the first frame's tag, so that it is a frame of silence like any other.
std::string without_xing_frame(std::string mp3) {
  return mp3.replace(mp3.find("Xing"), 4, 4, '\0');
}

/// Files are told by their content, so any can stand under these names. Returns its hash.
std::string upload_as(const Daemon& daemon, const std::string& name, const std::string& bytes) {
  Files files = sample_files();
  files[name] = bytes;
  daemon.upload(zip_of(files));
  return sha256_hex(bytes);
}

double seconds_of_sound(const std::string& file) {
  double seconds = 0;
  EXPECT_FALSE(decode_sound(file, 100, [&](const SoundBlock& block) {
    seconds += static_cast<double>(block.samples.size()) / block.channels / block.sample_rate;
  }));
  return seconds;
}

TEST(PlayerFiles, AnMp3IsServedAndMeasuredWhole) {
  const std::string half = mp3_song(10);
  const std::string whole = mp3_song(20);
  const std::map<std::string, std::string> songs{
      {"no Xing frame", without_xing_frame(whole)},
      {"joined", half + half},
      {"joined at another rate", half + mp3_song(10, 32'000)},
      {"junk", std::string(whole).insert(whole.size() / 2, 5000, 'x')}};
  const Daemon daemon;
  for (const auto& [what, song] : songs) {
    SCOPED_TRACE(what);
    const std::string hash = upload_as(daemon, "song.wav", song);
    const double served = seconds_of_sound(daemon.call("GET", "/app/sounds/" + hash).body);
    EXPECT_NEAR(served, 20, 0.15);
    const Json chart = daemon.get_json("/api/v1/charts/current")["chart"];
    EXPECT_NEAR(chart["music_seconds"].get<double>(), served, 0.06);
    const Json excerpts = daemon.get_json("/app/excerpts/" + hash);
    EXPECT_GT(excerpts["excerpts"][1]["start"].get<double>() / kSongRate, 19);
  }
}

TEST(PlayerFiles, NoCacheKeepsAnEarlierVersionsDecoding) {
  const Daemon daemon;
  const std::string hash = upload_as(daemon, "song.wav", mp3_song(4));
  EXPECT_EQ(daemon.call("GET", "/app/excerpts/" + hash).header("cache-control"), "no-cache");
  int planted = 0;
  for (const auto& stamp : std::filesystem::directory_iterator(daemon.data_dir() / "derived")) {
    if (!stamp.is_directory()) continue;
    write_bytes(stamp.path() / hash / "decoded.flac", wav_bytes(1));
    ++planted;
  }
  ASSERT_EQ(planted, 1);
  const HttpReply reply = daemon.call("GET", "/app/sounds/" + hash);
  EXPECT_NEAR(seconds_of_sound(reply.body), 4, 0.01);
  EXPECT_EQ(reply.header("cache-control"), "no-cache");
  const NamedValues cached{{"If-None-Match", reply.header("etag")}};
  EXPECT_EQ(daemon.call("GET", "/app/sounds/" + hash, {}, cached).status, 304);
}

TEST(PlayerFiles, ARoomLeadsToTheMusicThatItsPhonesPlay) {
  const Daemon daemon({"--no-trust-loopback", "--guest-code", "a&b"});
  const std::string code = "?code=a%26b";
  const auto ask = [&](const std::string& room, const std::string& query) {
    return daemon.call("GET", "/app/rooms/" + room + "/music" + query);
  };
  EXPECT_EQ(verdict(ask("main", "")), "401 code-required");
  EXPECT_EQ(verdict(ask("side", code)), "404 room-not-found");
  EXPECT_EQ(ask("main", code).status, 204);

  const std::string song = wav_bytes(2);
  upload_as(daemon, "song.wav", song);
  ASSERT_TRUE(eventually([&] { return ask("main", code).status == 307; }));
  const HttpReply redirect = ask("main", code);
  EXPECT_EQ(redirect.header("cache-control"), "no-store");
  EXPECT_EQ(daemon.call("GET", redirect.header("location")).body, song);

  daemon.call("PUT", "/api/v1/rooms/main", R"({"sound": "host"})",
              {{"Authorization", "Bearer " + daemon.token()}});
  EXPECT_EQ(ask("main", code).status, 204);
}

TEST(PlayerFiles, ACoverComesInTwoSizes) {
  const Daemon daemon;
  const std::string cover =
      "/app/covers/" + upload_as(daemon, "cover.png", picture_file(MediaKind::jpeg, 1280, 720));
  const auto size_of = [&](const std::string& query) {
    const HttpReply reply = daemon.call("GET", cover + query);
    EXPECT_EQ(reply.header("content-type"), "image/webp");
    return decode_picture(reply.body, 1'000'000).value().size();
  };
  EXPECT_THAT(size_of("?size=small"), testing::FieldsAre(320, 180));
  EXPECT_THAT(size_of("?size=large"), testing::FieldsAre(1024, 576));
  EXPECT_EQ(daemon.call("GET", cover + "?size=huge").status, 400);
}

TEST(PlayerFiles, ACoverThatCannotBeMadeSmallerIsSentAsItIs) {
  const Daemon daemon;
  const std::string cut = picture_file(MediaKind::jpeg, 640, 360).substr(0, 20'000);
  for (const std::string& picture : {cut, png_header(60'000, 60'000), gif_bytes({-1})}) {
    const std::string hash = upload_as(daemon, "cover.png", picture);
    EXPECT_EQ(daemon.call("GET", "/app/covers/" + hash).body, picture);
  }
  const std::string music = daemon.get_json("/api/v1/charts/current")["music"]["sha256"];
  EXPECT_EQ(verdict(daemon.call("GET", "/app/covers/" + music)), "404 file-not-found");
  EXPECT_EQ(verdict(daemon.call("GET", "/app/excerpts/" + sha256_hex(cut))),
            "422 sound-undecodable");
}

}  // namespace
}  // namespace chartd::test
