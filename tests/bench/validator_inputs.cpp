#include "tests/bench/validator_inputs.hpp"

#include <algorithm>

#include "common/derive/demo/demo.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::bench {
namespace {

using namespace test;

constexpr std::uint16_t kDeflate = 8;  // a zip's compression method

/// As RPE writes it: three spaces a level, and a list of numbers on one line.
std::string indented(const Json& value, const std::string& margin = "\n") {
  if (!value.is_structured() || value.empty()) return value.dump();
  const bool is_flat = value.is_array() && value[0].is_number();
  const std::string inner = is_flat ? " " : margin + "   ";
  std::string text = value.is_array() ? "[" : "{";
  for (const auto& [key, item] : value.items()) {
    text.append(text.size() > 1 ? "," : "").append(inner);
    if (value.is_object()) text.append(Json(key).dump()).append(" : ");
    text += indented(item, inner);
  }
  return text + (is_flat ? " " : margin) + (value.is_array() ? "]" : "}");
}

Json model_chart() {
  if (const auto corpus = corpus_path()) {
    return Json::parse(read_bytes(*corpus / "charts/v140-large.json"));
  }
  const TempDir folder;
  write_bytes(folder / "demo.pez", demo_package());
  return Json::parse(
      files_in(folder / "demo.pez").at(load({.path = folder / "demo.pez"}).info.chart));
}

std::string repeat(const std::string& text, std::size_t times) {
  std::string all;
  all.reserve(text.size() * times);
  for (; times > 0; --times) all += text;
  return all;
}

std::string rpe_with(const std::string& lines) {
  return R"({"BPMList":[{"bpm":120,"startTime":[0,0,1]}],"judgeLineList":[)" + lines + "]}";
}

std::string zip_with(const RawEntry& entry) {
  Files files = sample_files();
  files.erase(entry.name);
  auto entries = entries_of(files);
  entries.push_back(entry);
  return raw_zip(entries);
}

std::string wild_speeds() {
  Json chart = sample_chart();
  Json line = sample_line();
  line["eventLayers"][0]["speedEvents"][0] = event(0, 1, -1e9, 1e9, 24);
  for (int i = 1; i < 20'000; ++i) chart["judgeLineList"] += line;
  chart["META"]["RPEVersion"] = 170;
  return chart.dump();
}

}  // namespace

std::string repeated_chart(std::size_t bytes, bool is_indented) {
  Json chart = model_chart();
  const Json lines = std::exchange(chart["judgeLineList"], Json::array());
  for (std::size_t size = 0, next = 0; size < bytes; ++next) {
    const Json& line = lines[next % lines.size()];
    size += (is_indented ? indented(line, "\n      ") : line.dump()).size();
    chart["judgeLineList"] += line;
  }
  return is_indented ? indented(chart) : chart.dump();
}

std::string crowded_line(int notes) {
  Json chart = sample_chart();
  Json& line = chart["judgeLineList"][0];
  for (int i = 1; i < notes; ++i) {
    const double at = 4 + i / 8.0;
    line["notes"] += i % 4 == 1 ? hold(at, at + 0.5) : note(at, i * 37 % 1200 - 600, i % 4 + 1);
    if (i % 10 == 0) line["eventLayers"][0]["speedEvents"] += event(at, at + 1, 6, 12, 2 + i % 17);
  }
  return chart.dump();
}

std::string father_chain(int lines) {
  Json chart = sample_chart();
  for (int i = 1; i < lines; ++i) {
    Json line = sample_line();
    line["father"] = i - 1;
    line["eventLayers"][0]["moveYEvents"][0] = event(0, lines, 0, 0.05);
    line["notes"] += note(4 + i / 2.0);
    chart["judgeLineList"] += line;
  }
  return chart.dump();
}

std::vector<Excess> excesses() {
  const auto blanks = [](std::size_t mib) { return std::string(mib * kMiB, ' '); };
  const std::string note = R"({"type":1,"startTime":[0,0,1],"positionX":0})";
  const std::string speed = R"({"startTime":0,"endTime":1,"value":1})";
  return {
      {.name = "513 MiB file",
       .setting = "max_upload_bytes",
       .make = [=] { return zip_with({.name = "big", .bytes = blanks(513)}); }},
      {.name = "declares 3 GiB",
       .setting = "max_unpacked_bytes",
       .make =
           [] {
             return zip_with(
                 {.name = "big", .bytes = "x", .method = kDeflate, .declared_size = 3U << 30});
           }},
      {.name = "600 MiB declared as 9 bytes",
       .setting = "max_unpacked_bytes",
       .make =
           [=] {
             return zip_with(
                 {.name = "big", .bytes = blanks(600), .method = kDeflate, .declared_size = 9});
           }},
      {.name = "257 MiB chart",
       .setting = "max_chart_bytes",
       .make =
           [=] {
             return zip_with({.name = "chart.json", .bytes = blanks(257), .method = kDeflate});
           }},
      {.name = "the same, declared as 9 bytes",
       .setting = "max_chart_bytes",
       .make =
           [=] {
             return zip_with({.name = "chart.json",
                              .bytes = blanks(257),
                              .method = kDeflate,
                              .declared_size = 9});
           }},
      {.name = "3 million entries",
       .setting = "max_zip_entries",
       .make = [] { return raw_zip(std::vector<RawEntry>(3'000'000, {.name = "a"})); }},
      {.name = "100 million brackets",
       .setting = "max_json_depth",
       .make = [] { return rpe_with(repeat("[", 100'000'000)); }},
      {.name = "100,001 lines",
       .setting = "max_lines",
       .make = [] { return rpe_with(repeat("{},", 100'000) + "{}"); }},
      {.name = "2,000,001 notes",
       .setting = "max_notes",
       .make =
           [=] { return rpe_with(R"({"notes":[)" + repeat(note + ",", 2'000'000) + note + "]}"); }},
      {.name = "5,000,001 events, PEC",
       .setting = "max_events",
       .make = [] { return "0\nbp 0 1\n" + repeat("cv 0 0 1\n", 5'000'000); }},
      {.name = "5,000,001 events, official",
       .setting = "max_events",
       .make =
           [=] {
             return R"({"formatVersion":3,"judgeLineList":[{"bpm":1,"speedEvents":[)" +
                    repeat(speed + ",", 5'000'000) + speed + "]}]}";
           }},
      {.name = "20,000 elastic speeds of ±1e9", .setting = "max_table_pieces", .make = wild_speeds},
      {.name = "2 hours and 1 s of music",
       .setting = "max_music_seconds",
       .make = [] { return zip_with({.name = "song.wav", .bytes = wav_bytes(7201)}); }},
  };
}

}  // namespace chartd::bench
