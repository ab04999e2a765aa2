#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "common/check/inspection.hpp"

// Small charts and packages on which no rule fires, for tests to spoil in one way each.

namespace chartd::test {

using Json = nlohmann::json;

Json beat(double beats);
Json event(double from_beat, double to_beat, Json start, Json end, int easing = 1);
Json note(double at_beat, double x = 0, int type = 1);
Json hold(double from_beat, double to_beat);

/// At (0, −300), with speed 10 and no notes.
Json sample_line();
/// 120 BPM, RPE 1.6.2, and one sample_line() with a tap at beat 4.
Json sample_chart();
/// Small, but its check takes seconds. A time limit is kept by a thread, which a quick check can
/// outrun.
Json slow_chart();

/// Gives a line a texture, and the scale events that Phira needs with one.
void set_texture(Json& line, const std::string& name);

/// 8000 bytes a second.
std::string wav_bytes(double seconds);
/// Only as much of a picture as tells its kind and size.
std::string png_header(std::uint32_t width, std::uint32_t height);
/// A GIF of one pixel, with a frame for each delay, in hundredths of a second. A delay of −1 gives
/// a frame with no graphic control block.
std::string gif_bytes(const std::vector<int>& delays);
/// Frames of 1152 samples at 44100 Hz whose bit rate varies, with no length header.
std::string mp3_bytes(int frames);
/// One page with the given packet.
std::string ogg_page(std::uint64_t position, const std::string& packet);
std::string little_endian_bytes(std::uint64_t number, int size);
std::string big_endian_bytes(std::uint64_t number, int size);

/// By name.
using Files = std::map<std::string, std::string>;

/// chart.json, song.wav (10 s), cover.png and info.txt.
Files sample_files(const Json& chart = sample_chart());

/// An entry of a zip, with all that write_zip() would not allow.
struct RawEntry {
  std::string name;
  std::string bytes;
  std::uint16_t flags = 0;
  std::uint16_t method = 0;  ///< 8 deflates; any other number only claims its method
  std::uint32_t unix_mode = 0;
  std::optional<std::uint32_t> declared_size;
};

std::string raw_zip(const std::vector<RawEntry>& entries);
std::vector<RawEntry> entries_of(const Files& files, const std::string& prefix = "");
std::string zip_of(const Files& files);
Files files_in(const std::filesystem::path& package);

/// UTF-8 text in "UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE" or "GBK". Of GBK it knows
/// only the few characters that the samples use.
std::string encoded(const std::string& text, std::string_view encoding);

/// Inspects a file with these bytes, called "input".
Inspection inspect_bytes(const std::string& bytes, InspectRequest request = {});

/// The id of each rule that fired and is not off, in the order of Rule, with "!" after it if it
/// breaks Phira.
std::vector<std::string> fired(const Inspection& inspection);

/// Throws if the rule did not fire.
const Finding& first_finding(const Inspection& inspection, Rule rule);

}  // namespace chartd::test
