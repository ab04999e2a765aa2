#include "common/derive/fix/info_writer.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <set>

#include "common/base/encoding.hpp"
#include "common/base/text.hpp"
#include "common/chart/chart.hpp"
#include "common/chart/json/json_string.hpp"
#include "common/check/phira/info_check.hpp"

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

/// A JSON string is a YAML one, and stays text even if it reads as a number or as null.
std::string yaml_text(std::string_view text) { return printable_json(json_string(text)); }

/// Tags that are written as one text are split at its commas.
std::string yaml_tags(const YamlEntry& entry) {
  std::vector<std::string> tags;
  tags.reserve(entry.items.size());
  for (const std::string& item : entry.items) tags.push_back(yaml_text(item));
  for (const std::string_view part : split(entry.text, ',')) {
    if (!trim(part).empty()) tags.push_back(yaml_text(trim(part)));
  }
  return fmt::format("[{}]", fmt::join(tags, ", "));
}

/// The entry's value as Phira takes it. Empty if it says nothing, or nothing clear.
std::optional<std::string> repaired_value(const InfoYmlKey& key, const YamlEntry& entry) {
  if (entry.is_null() || entry.form == YamlEntry::Form::nested) return std::nullopt;
  if (key.type == InfoType::text_list) return yaml_tags(entry);
  if (entry.form == YamlEntry::Form::list) return std::nullopt;
  if (key.type == InfoType::text) return yaml_text(entry.text);
  if (phira_takes(key, entry)) return entry.text;
  if (key.type == InfoType::boolean) {
    if (const auto is_on = parse_info_switch(entry.text)) return fmt::to_string(*is_on);
  }
  const std::optional<double> number = parse_info_number(entry.text);
  if (!number) return std::nullopt;
  const bool is_int32 = *number == std::floor(*number) && std::abs(*number) <= INT32_MAX;
  if (key.type == InfoType::integer && is_int32) return fmt::to_string(std::llround(*number));
  if (key.type == InfoType::number) return fmt::to_string(*number);
  return std::nullopt;
}

/// Phira's keys for which PackageInfo has no member, as YAML.
std::string phiras_own_keys(const InfoFile& old) {
  std::string yml;
  for (const InfoYmlKey& key : kInfoYmlKeys) {
    const YamlEntry* entry = old.entry(key.name);
    if (entry == nullptr || !canonical_info_key(key.name).empty()) continue;
    // The chart is now RPE's JSON, whatever it was.
    if (key.type == InfoType::format && entry->text != to_string(ChartFormat::rpe)) continue;
    if (const auto value = repaired_value(key, *entry))
      yml += fmt::format("{}: {}\n", key.name, *value);
  }
  return yml;
}

bool is_known_key(std::string_view key) {
  return !canonical_info_key(key).empty() || find_info_yml_key(key) != nullptr;
}

/// The keys that write_info_yml() does not write itself, as YAML.
std::string other_keys(std::string_view old_yml) try {
  const YAML::Node root = YAML::Load(with_line_feeds(old_yml));
  if (!root.IsMap()) return "";
  YAML::Node kept;
  std::set<std::string> written;
  for (const auto& pair : root) {
    if (!pair.first.IsScalar()) continue;
    const std::string& key = pair.first.Scalar();
    if (!is_known_key(key) && written.insert(key).second) {
      kept.force_insert(key, pair.second);
    }
  }
  const std::string text = kept.IsMap() ? YAML::Dump(kept) + "\n" : "";
  // yaml-cpp writes a few odd texts wrongly. So the result is read back, after one known key, and
  // dropped if it is faulty: losing these keys is better than a file that Phira refuses.
  const InfoFile reread = read_info_yml("name: x\n" + text);
  const bool is_sound = is_utf8(text) && reread.faults.empty() &&
                        std::ranges::count_if(reread.entries, is_known_key, &YamlEntry::key) == 1;
  return is_sound ? text : "";
} catch (const YAML::Exception&) {
  return "";
}

}  // namespace

std::string write_info_yml(const PackageInfo& info, const InfoFile& old) {
  std::string yml;
  const auto put_text = [&](std::string_view key, const std::string& text) {
    if (!text.empty()) yml += fmt::format("{}: {}\n", key, yaml_text(text));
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
  const auto put_switch = [&](std::string_view key, bool is_on) {
    if (is_on || gives_info_key(old, key)) yml += fmt::format("{}: {}\n", key, is_on);
  };
  if (gives_info_key(old, "lineLength")) yml += fmt::format("lineLength: {}\n", info.line_length);
  put_switch("forceAspectRatio", info.force_aspect_ratio);
  put_switch("noteUniformScale", info.note_uniform_scale);
  put_switch("useRpe170Speed", info.use_rpe170_speed);
  return yml + phiras_own_keys(old) + other_keys(old.text.value_or(""));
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
