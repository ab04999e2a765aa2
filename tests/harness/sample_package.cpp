#include "tests/harness/sample_package.hpp"

#include <algorithm>
#include <memory>

#include "common/base/json_fields.hpp"
#include "common/derive/demo/demo.hpp"
#include "common/os/path.hpp"
#include "tests/support/paths.hpp"

namespace chartd::test {
namespace {

/// 8-bit mono at 1 kHz, to keep the package small.
std::string silent_wav(std::uint32_t seconds) {
  const auto number = [](std::uint32_t value) {
    return std::string(reinterpret_cast<const char*>(&value), 4);
  };
  const std::uint32_t bytes = seconds * 1000;
  return "RIFF" + number(36 + bytes) + "WAVEfmt " + number(16) + number(0x10001) + number(1000) +
         number(1000) + number(0x80001) + "data" + number(bytes) + std::string(bytes, '\x80');
}

Json steady(const Json& value) {
  return Json::array({{{"startTime", {0, 0, 1}},
                       {"endTime", {1, 0, 1}},
                       {"start", value},
                       {"end", value},
                       {"easingType", 1}}});
}

}  // namespace

std::string Sample::chart() const {
  Json root = Json::parse(demo::chart_json());
  Json line = root["judgeLineList"][0];
  Json note = line["notes"][0];
  line["eventLayers"][0] = {{"speedEvents", steady(10)},
                            {"alphaEvents", steady(255)},
                            {"moveXEvents", steady(0)},
                            {"moveYEvents", steady(-300)},
                            {"rotateEvents", steady(0)}};
  line["notes"] = Json::array();
  for (int i = 0; i < notes; ++i) {
    note["startTime"] = note["endTime"] = {2 + i, 0, 1};
    note["positionX"] = i == 0 ? first_x : 100;
    line["notes"].push_back(note);
  }
  root["judgeLineList"] = Json::array({line});
  root["META"]["name"] = root["META"]["id"] = name;
  root["META"]["background"] = "";
  return root.dump(1);
}

std::vector<ZipEntry> Sample::files() const {
  std::vector<ZipEntry> all{{"info.txt", "#\nName: " + name + "\nPath: " + name +
                                             "\nSong: music.wav\nChart: chart.json\n"},
                            {"chart.json", chart()},
                            {"music.wav", silent_wav(music_seconds)}};
  all.insert(all.end(), more_files.begin(), more_files.end());
  return all;
}

void Sample::write_folder(const std::filesystem::path& folder) const {
  for (const ZipEntry& file : files())
    write_bytes(folder / os::path_from_utf8(file.name), file.bytes);
}

void Sample::write_padded(const std::filesystem::path& path, std::uint64_t padding) const {
  const std::vector<ZipEntry> small = files();
  std::vector<StreamedZipEntry> entries;
  entries.reserve(small.size() + 1);
  for (const ZipEntry& file : small) {
    entries.push_back(
        {file.name, file.bytes.size(), [&file] { return memory_source(file.bytes); }});
  }
  const auto filler = [padding]() -> ByteSource {
    return [left = std::make_shared<std::uint64_t>(padding)](std::span<char> buffer) {
      const std::size_t count = std::min<std::uint64_t>(*left, buffer.size());
      std::fill_n(buffer.begin(), count, static_cast<char>(*left % 251));
      *left -= count;
      return count;
    };
  };
  entries.push_back({"padding.bin", padding, filler, true});
  write_zip_file(path, entries);
}

}  // namespace chartd::test
