#include "tests/support/sample_song.hpp"

// clang-format off
#include <cstdio>
#include <jpeglib.h>
// clang-format on
#include <gif_lib.h>
#include <png.h>
#include <webp/encode.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <stdexcept>

#include "common/decode/memory_sound_file.hpp"

namespace chartd::test {
namespace {

constexpr double kSongSecondsPerBeat = 0.5;
constexpr int kRgbBytes = 3;

/// Red, green, blue and white.
constexpr std::array<GifColorType, 4> kPalette{
    {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {255, 255, 255}}};

using Bytes = std::vector<std::uint8_t>;

std::string png_file(const Bytes& rgb, int width, int height) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(width),
                  .height = static_cast<png_uint_32>(height),
                  .format = PNG_FORMAT_RGB,
                  .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  png_image_write_to_memory(&image, file.data(), &size, 0, rgb.data(), 0, nullptr);
  return file.substr(0, size);
}

std::string jpeg_file(Bytes rgb, int width, int height) {
  jpeg_compress_struct encoder{};
  jpeg_error_mgr errors{};
  encoder.err = jpeg_std_error(&errors);
  jpeg_create_compress(&encoder);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&encoder, &bytes, &size);
  encoder.image_width = width;
  encoder.image_height = height;
  encoder.input_components = kRgbBytes;
  encoder.in_color_space = JCS_RGB;
  jpeg_set_defaults(&encoder);
  jpeg_start_compress(&encoder, TRUE);
  for (std::size_t y = 0; y < encoder.image_height; ++y) {
    JSAMPROW row = &rgb[y * width * kRgbBytes];
    jpeg_write_scanlines(&encoder, &row, 1);
  }
  jpeg_finish_compress(&encoder);
  jpeg_destroy_compress(&encoder);
  std::string file(reinterpret_cast<char*>(bytes), size);
  std::free(bytes);
  return file;
}

/// With two frames.
std::string gif_file(Bytes indexes, int width, int height) {
  std::string file;
  const auto write = [](GifFileType* gif, const GifByteType* bytes, int size) {
    static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), size);
    return size;
  };
  GifFileType* gif = EGifOpen(&file, write, nullptr);
  ColorMapObject* palette = GifMakeMapObject(kPalette.size(), kPalette.data());
  EGifPutScreenDesc(gif, width, height, 2, 0, palette);
  for (int frame = 0; frame < 2; ++frame) {
    EGifPutImageDesc(gif, 0, 0, width, height, false, nullptr);
    EGifPutLine(gif, indexes.data(), width * height);
    std::ranges::reverse(indexes);
  }
  EGifCloseFile(gif, nullptr);
  GifFreeMapObject(palette);
  return file;
}

std::string webp_file(const Bytes& rgb, int width, int height) {
  std::uint8_t* bytes = nullptr;
  const std::size_t size =
      WebPEncodeLosslessRGB(rgb.data(), width, height, width * kRgbBytes, &bytes);
  std::string file(reinterpret_cast<char*>(bytes), size);
  WebPFree(bytes);
  return file;
}

}  // namespace

std::vector<double> song_beats(double seconds, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<double> beats{2};
  while ((beats.back() + 4) * kSongSecondsPerBeat < seconds) {
    beats.push_back(beats.back() + 0.25 * static_cast<double>(1 + random() % 4));
  }
  return beats;
}

std::vector<double> attack_times(const std::vector<double>& beats, double delay_seconds,
                                 double stretch) {
  std::vector<double> times = beats;
  for (double& time : times) time = time * kSongSecondsPerBeat * stretch + delay_seconds;
  return times;
}

std::vector<float> song_samples(const std::vector<double>& attack_times, double seconds) {
  std::minstd_rand random(1);
  const auto noise = [&] { return static_cast<double>(random() % 2001) / 1000 - 1; };
  std::vector<float> samples(static_cast<std::size_t>(seconds * kSongRate));
  for (float& sample : samples) sample = static_cast<float>(0.03 * noise());
  for (const double time : attack_times) {
    const auto first = static_cast<std::size_t>(std::lround(time * kSongRate));
    const double radians_a_second = 1500 + 1000 * noise();
    for (std::size_t i = 0; i < kSongRate / 9 && first + i < samples.size(); ++i) {
      const double t = static_cast<double>(i) / kSongRate;
      samples[first + i] +=
          static_cast<float>(0.3 * std::exp(-40 * t) * (noise() + std::sin(radians_a_second * t)));
    }
  }
  return samples;
}

std::string sound_file(const std::vector<float>& samples, int format, int rate, int channels) {
  constexpr std::size_t kSamplesAtOnce = 4096;  // libvorbis keeps a write on its stack
  std::vector<float> interleaved;
  for (const float sample : samples) interleaved.insert(interleaved.end(), channels, sample);
  MemorySoundFile file;
  {
    SndfileHandle writer = file.open_to_write(format, channels, rate);
    if (writer.rawHandle() == nullptr) throw std::runtime_error("libsndfile refuses the format");
    for (std::size_t at = 0; at < interleaved.size(); at += kSamplesAtOnce) {
      writer.write(&interleaved[at],
                   static_cast<sf_count_t>(std::min(kSamplesAtOnce, interleaved.size() - at)));
    }
  }
  return file.take_written();
}

std::string wav_file(const std::vector<float>& samples) {
  return sound_file(samples, SF_FORMAT_WAV | SF_FORMAT_PCM_16);
}

std::string picture_file(MediaKind kind, int width, int height) {
  std::minstd_rand random(1);
  Bytes indexes(static_cast<std::size_t>(width) * height);
  Bytes rgb(indexes.size() * kRgbBytes);
  for (std::size_t i = 0; i < indexes.size(); ++i) {
    // The top rows are plain, so that a JPEG keeps their colour.
    if (i / width >= 32) indexes[i] = random() % kPalette.size();
    const GifColorType& color = kPalette[indexes[i]];
    rgb[i * kRgbBytes] = color.Red;
    rgb[i * kRgbBytes + 1] = color.Green;
    rgb[i * kRgbBytes + 2] = color.Blue;
  }
  if (kind == MediaKind::png) return png_file(rgb, width, height);
  if (kind == MediaKind::jpeg) return jpeg_file(rgb, width, height);
  return kind == MediaKind::gif ? gif_file(indexes, width, height) : webp_file(rgb, width, height);
}

Json song_chart(const std::vector<double>& beats) {
  Json chart = sample_chart();
  Json& notes = chart["judgeLineList"][0]["notes"] = Json::array();
  for (const double at_beat : beats) notes.push_back(note(at_beat));
  return chart;
}

Files song_files(double seconds, double delay_seconds, double stretch) {
  static const std::string cover = picture_file(MediaKind::png, 960, 540);
  const std::vector<double> beats = song_beats(seconds);
  Files files = sample_files(song_chart(beats));
  files["song.wav"] = wav_file(song_samples(attack_times(beats, delay_seconds, stretch), seconds));
  files["cover.png"] = cover;
  return files;
}

}  // namespace chartd::test
