#include "common/derive/fix/info_writer.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <set>

#include "common/base/encoding.hpp"
#include "common/base/text.hpp"
#include "common/chart/json/json_string.hpp"

namespace chartd {
namespace {

/// Phira's own guess: the number that a level such as "IN Lv.15" ends in.
std::optional<double> difficulty_of(const PackageInfo& info) {
  if (info.difficulty) return info.difficulty;
  const std::string_view level = info.level;
  constexpr std::size_t kMaxDigits = 3;
  std::size_t start = level.size();
  while (start > 0 && is_digit(level[start - 1])) --start;
  const std::string_view digits = level.substr(start);
  return digits.size() <= kMaxDigits ? parse_decimal(digits) : std::nullopt;
}

/// The keys that write_info_yml() does not write itself, as YAML.
std::string other_keys(std::string_view old_yml) try {
  const YAML::Node root = YAML::Load(with_line_feeds(old_yml));
  if (!root.IsMap()) return "";
  YAML::Node kept;
  // The chart is now RPE's JSON, whatever `format` said.
  std::set<std::string> written{"format"};
  for (const auto& pair : root) {
    if (!pair.first.IsScalar()) continue;
    const std::string& key = pair.first.Scalar();
    if (canonical_info_key(key).empty() && written.insert(key).second) {
      kept.force_insert(key, pair.second);
    }
  }
  const std::string text = kept.IsMap() ? YAML::Dump(kept) + "\n" : "";
  // yaml-cpp writes a few odd texts wrongly. So the result is read back, after one known key, and
  // dropped if it is faulty: losing these keys is better than a file that Phira refuses.
  const InfoFile reread = read_info_yml("name: x\n" + text);
  const auto is_known = [](const InfoField& field) {
    return !canonical_info_key(field.key).empty();
  };
  const bool is_sound =
      is_utf8(text) && reread.faults.empty() && std::ranges::count_if(reread.fields, is_known) == 1;
  return is_sound ? text : "";
} catch (const YAML::Exception&) {
  return "";
}

}  // namespace

std::string write_info_yml(const PackageInfo& info, const std::string& old_yml) {
  std::string yml;
  // A JSON string is a YAML one, and stays text even if it reads as a number or as null.
  const auto put_text = [&](std::string_view key, const std::string& text) {
    if (!text.empty()) yml += fmt::format("{}: {}\n", key, printable_json(json_string(text)));
  };
  put_text("name", info.name);
  put_text("level", info.level);
  put_text("charter", info.charter);
  put_text("composer", info.composer);
  put_text("illustrator", info.illustrator);
  put_text("chart", info.chart);
  put_text("music", info.music);
  put_text("illustration", info.illustration);
  if (const auto difficulty = difficulty_of(info))
    yml += fmt::format("difficulty: {}\n", *difficulty);
  yml += fmt::format(
      "aspectRatio: {:.8g}\nbackgroundDim: {}\noffset: {:.6f}\nholdPartialCover: {}\n",
      info.aspect_ratio, info.background_dim, info.offset_seconds, info.hold_partial_cover);
  if (info.note_uniform_scale) yml += "noteUniformScale: true\n";
  if (info.use_rpe170_speed) yml += "useRpe170Speed: true\n";
  return yml + other_keys(old_yml);
}

std::string write_info_txt(const PackageInfo& info, const InfoFile& old) {
  std::string txt = "#\n";
  const auto put = [&](std::string_view key, std::string value) {
    std::ranges::replace_if(value, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    if (!value.empty()) txt += fmt::format("{}: {}\n", key, value);
  };
  put("Name", info.name);
  put("Path", info.path);
  put("Song", info.music);
  put("Picture", info.illustration);
  put("Chart", info.chart);
  put("Level", info.level);
  put("Composer", info.composer);
  put("Charter", info.charter);
  put("Illustrator", info.illustrator);
  for (const InfoField& field : old.fields) {
    if (canonical_info_key(field.key).empty()) put(field.key, field.value);
  }
  return txt;
}

}  // namespace chartd
