#include "tests/support/sample_chart.hpp"

#include <utf8.h>
#include <zlib.h>

#include <algorithm>
#include <stdexcept>

#include "common/package/package.hpp"
#include "tests/support/paths.hpp"

namespace chartd::test {
namespace {

std::string deflated(const std::string& bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
            reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), 1);
  return packed.substr(2, size - 6);  // without zlib's header and checksum
}

}  // namespace

Json beat(double beats) {
  const BeatFraction fraction = beat_fraction(beats);
  return {fraction.whole, fraction.numerator, fraction.denominator};
}

Json event(double from_beat, double to_beat, Json start, Json end, int easing) {
  return {{"startTime", beat(from_beat)},
          {"endTime", beat(to_beat)},
          {"start", std::move(start)},
          {"end", std::move(end)},
          {"easingType", easing}};
}

Json note(double at_beat, double x, int type) {
  return {{"type", type},
          {"startTime", beat(at_beat)},
          {"endTime", beat(at_beat)},
          {"positionX", x},
          {"above", 1},
          {"isFake", 0},
          {"alpha", 255},
          {"size", 1.0},
          {"speed", 1.0},
          {"yOffset", 0.0},
          {"visibleTime", 999999.0}};
}

Json hold(double from_beat, double to_beat) {
  Json made = note(from_beat, 0, 2);
  made["endTime"] = beat(to_beat);
  return made;
}

Json sample_line() {
  const auto steady = [](double value) { return Json::array({event(0, 1, value, value)}); };
  const Json layer{{"moveXEvents", steady(0)},
                   {"moveYEvents", steady(-300)},
                   {"rotateEvents", steady(0)},
                   {"alphaEvents", steady(255)},
                   {"speedEvents", steady(10)}};
  return {{"Name", "line"},
          {"Texture", "line.png"},
          {"isCover", 1},
          {"father", -1},
          {"eventLayers", Json::array({layer})},
          {"notes", Json::array()}};
}

Json sample_chart() {
  Json line = sample_line();
  line["notes"].push_back(note(4));
  return {{"BPMList", Json::array({{{"bpm", 120.0}, {"startTime", beat(0)}}})},
          {"META",
           {{"RPEVersion", 162},
            {"offset", 0},
            {"name", "群青"},
            {"level", "IN Lv.12"},
            {"charter", "Sample"},
            {"illustration", "Sample"}}},
          {"judgeLineList", Json::array({line})}};
}

Json slow_chart() {
  Json chart = sample_chart();
  Json& layers = chart["judgeLineList"][0]["eventLayers"];
  for (int i = 0; i < 200; ++i) layers[0]["speedEvents"][i] = event(i, i + 1, -1e6, 1e6, 24);
  layers = Json(32, layers[0]);
  return chart;
}

void set_texture(Json& line, const std::string& name) {
  line["Texture"] = name;
  for (const char* key : {"scaleXEvents", "scaleYEvents"})
    line["extended"][key] += event(0, 1, 1, 1);
}

std::string little_endian_bytes(std::uint64_t number, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(number >> (8 * i));
  return bytes;
}

std::string big_endian_bytes(std::uint64_t number, int size) {
  const std::string bytes = little_endian_bytes(number, size);
  return {bytes.rbegin(), bytes.rend()};
}

std::string wav_bytes(double seconds) {
  const auto le = little_endian_bytes;
  const auto size = static_cast<std::size_t>(seconds * 8000);
  return "RIFF" + le(36 + size, 4) + "WAVEfmt " + le(16, 4) + le(1, 2) + le(1, 2) + le(8000, 4) +
         le(8000, 4) + le(1, 2) + le(8, 2) + "data" + le(size, 4) + std::string(size, '\x80');
}

std::string png_header(std::uint32_t width, std::uint32_t height) {
  return "\x89PNG\r\n\x1A\n" + big_endian_bytes(13, 4) + "IHDR" + big_endian_bytes(width, 4) +
         big_endian_bytes(height, 4) + std::string(9, '\0');
}

std::string gif_bytes(const std::vector<int>& delays) {
  const auto le = little_endian_bytes;
  const std::string one_pixel = le(1, 2) + le(1, 2);
  std::string bytes = "GIF89a" + one_pixel + le(0x80, 3) + le(0xFFFFFF, 6);  // two colours
  for (const int delay : delays) {
    if (delay >= 0) bytes += "!\xF9\x04" + le(0, 1) + le(delay, 2) + le(0, 2);
    bytes += "," + le(0, 4) + one_pixel + le(0, 1) + "\x02\x02\x44\x01" + le(0, 1);
  }
  return bytes + ";";
}

std::string mp3_bytes(int frames) {
  std::string bytes;
  for (int i = 0; i < frames; ++i) {
    // 32 kbit/s at first and 320 later, which misleads a guess from the first frame.
    const bool is_small = i < 10;
    bytes += big_endian_bytes(is_small ? 0xFFFB1000 : 0xFFFBE000, 4);
    bytes.append((is_small ? 104 : 1044) - 4, '\0');
  }
  return bytes;
}

std::string ogg_page(std::uint64_t position, const std::string& packet) {
  const auto le = little_endian_bytes;
  return "OggS" + le(0, 2) + le(position, 8) + le(7, 4) + le(0, 8) + le(1, 1) +
         le(packet.size(), 1) + packet;
}

Files sample_files(const Json& chart) {
  return {{"chart.json", chart.dump()},
          {"song.wav", wav_bytes(10)},
          {"cover.png", png_header(1920, 1080)},
          {"info.txt",
           "#\nName: 群青\nPath: 42\nSong: song.wav\nPicture: cover.png\nChart: chart.json\n"
           "Level: IN Lv.12\nComposer: 作曲\nCharter: Sample\n"}};
}

std::string raw_zip(const std::vector<RawEntry>& entries) {
  const auto le = little_endian_bytes;
  std::string body;
  std::string directory;
  for (const RawEntry& entry : entries) {
    const std::string packed = entry.method == 8 ? deflated(entry.bytes) : entry.bytes;
    const uLong crc =
        crc32_z(0, reinterpret_cast<const Bytef*>(entry.bytes.data()), entry.bytes.size());
    const std::string shared = le(20, 2) + le(entry.flags, 2) + le(entry.method, 2) + le(0, 2) +
                               le(33, 2) + le(crc, 4) + le(packed.size(), 4) +
                               le(entry.declared_size.value_or(entry.bytes.size()), 4) +
                               le(entry.name.size(), 2) + le(0, 2);
    directory += "PK\1\2" + le(0x314, 2) + shared + le(0, 6) + le(entry.unix_mode << 16, 4) +
                 le(body.size(), 4) + entry.name;
    body.append("PK\3\4").append(shared).append(entry.name).append(packed);
  }
  return body + directory + "PK\5\6" + le(0, 4) + le(entries.size(), 2) + le(entries.size(), 2) +
         le(directory.size(), 4) + le(body.size(), 4) + le(0, 2);
}

std::vector<RawEntry> entries_of(const Files& files, const std::string& prefix) {
  std::vector<RawEntry> entries;
  for (const auto& [name, bytes] : files) entries.push_back({prefix + name, bytes});
  return entries;
}

std::string zip_of(const Files& files) { return raw_zip(entries_of(files)); }

Files files_in(const std::filesystem::path& package) {
  const Package opened(package, {});
  Files files;
  for (const Package::File& file : opened.files()) {
    files[opened.layout().top_folder + file.name] = opened.read(file);
  }
  return files;
}

std::string encoded(const std::string& text, std::string_view encoding) {
  if (encoding == "UTF-8") return text;
  const auto unit_bytes = encoding.ends_with("BE") ? big_endian_bytes : little_endian_bytes;
  std::string bytes;
  if (encoding.starts_with("UTF-16")) {
    for (const char16_t unit : utf8::utf8to16(text)) bytes += unit_bytes(unit, 2);
  } else if (encoding.starts_with("UTF-32")) {
    for (const char32_t unit : utf8::utf8to32(text)) bytes += unit_bytes(unit, 4);
  } else {
    const std::map<char32_t, std::string> gbk{
        {U'群', "\xC8\xBA"}, {U'青', "\xC7\xE0"}, {U'作', "\xD7\xF7"}, {U'曲', "\xC7\xFA"},
        {U'谱', "\xC6\xD7"}, {U'面', "\xC3\xE6"}, {U'模', "\xC4\xA3"}, {U'乗', "\x81\x5C"}};
    for (const char32_t code : utf8::utf8to32(text)) {
      bytes += code < 0x80 ? std::string(1, static_cast<char>(code)) : gbk.at(code);
    }
  }
  return bytes;
}

Inspection inspect_bytes(const std::string& bytes, InspectRequest request) {
  const TempDir folder;
  request.path = folder / "input";
  write_bytes(request.path, bytes);
  return inspect(request);
}

std::vector<std::string> fired(const Inspection& inspection) {
  std::vector<std::string> ids;
  for (const RuleInfo& info : all_rules()) {
    const Findings& findings = inspection.findings;
    if (findings.count(info.rule) == 0 || findings.severity(info.rule) == Severity::off) continue;
    ids.emplace_back(info.id);
    if (findings.count(info.rule, Breaks::phira) > 0) ids.back() += '!';
  }
  return ids;
}

const Finding& first_finding(const Inspection& inspection, Rule rule) {
  const auto& kept = inspection.findings.kept();
  const auto found = std::ranges::find(kept, rule, &Finding::rule);
  if (found == kept.end())
    throw std::runtime_error(std::string(info_of(rule).id) + " did not fire");
  return *found;
}

}  // namespace chartd::test
