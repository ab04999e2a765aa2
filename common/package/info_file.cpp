#include "common/package/info_file.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <variant>

#include "common/base/encoding.hpp"
#include "common/base/text.hpp"
#include "common/findings/encoding_hint.hpp"

namespace chartd {
namespace {

struct Key {
  std::string_view canonical;
  std::variant<std::string PackageInfo::*, double PackageInfo::*,
               std::optional<double> PackageInfo::*, bool PackageInfo::*>
      member;
  std::array<std::string_view, 4> aliases{};
  double lowest = -1e6;
  double highest = 1e6;
  bool is_yml_only = false;
};

constexpr auto kKeys = std::to_array<Key>({
    {.canonical = "name", .member = &PackageInfo::name, .aliases = {"名称"}},
    {.canonical = "level", .member = &PackageInfo::level, .aliases = {"等级"}},
    {.canonical = "charter", .member = &PackageInfo::charter, .aliases = {"designer", "谱师"}},
    {.canonical = "composer",
     .member = &PackageInfo::composer,
     .aliases = {"artist", "musician", "曲师"}},
    {.canonical = "illustrator", .member = &PackageInfo::illustrator, .aliases = {"曲绘"}},
    {.canonical = "path", .member = &PackageInfo::path},
    {.canonical = "chart", .member = &PackageInfo::chart, .aliases = {"谱面"}},
    {.canonical = "music", .member = &PackageInfo::music, .aliases = {"song", "音乐"}},
    {.canonical = "illustration",
     .member = &PackageInfo::illustration,
     .aliases = {"picture", "image", "图片"}},
    {.canonical = "difficulty", .member = &PackageInfo::difficulty},
    {.canonical = "aspectRatio",
     .member = &PackageInfo::aspect_ratio,
     .aliases = {"宽高比"},
     .lowest = 0.1,
     .highest = 10},
    {.canonical = "forceAspectRatio",
     .member = &PackageInfo::force_aspect_ratio,
     .is_yml_only = true},
    {.canonical = "lineLength", .member = &PackageInfo::line_length, .is_yml_only = true},
    {.canonical = "backgroundDim",
     .member = &PackageInfo::background_dim,
     .aliases = {"globalalpha", "背景变暗"},
     .lowest = 0,
     .highest = 1},
    {.canonical = "offset", .member = &PackageInfo::offset_seconds, .is_yml_only = true},
    {.canonical = "useRpe170Speed", .member = &PackageInfo::use_rpe170_speed, .is_yml_only = true},
    {.canonical = "holdPartialCover",
     .member = &PackageInfo::hold_partial_cover,
     .is_yml_only = true},
    {.canonical = "noteUniformScale",
     .member = &PackageInfo::note_uniform_scale,
     .is_yml_only = true},
});

const Key* find_key(std::string_view written) {
  std::string plain = lower_case(trim(written));
  std::erase_if(plain, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
  const auto* key = std::ranges::find_if(kKeys, [&](const Key& candidate) {
    return lower_case(candidate.canonical) == plain ||
           std::ranges::count(candidate.aliases, plain) > 0;
  });
  return plain.empty() || key == kKeys.end() ? nullptr : key;
}

/// Null for a field that is unknown, empty, or not allowed in this file's format.
const Key* key_of(const InfoFile& file, const InfoField& field) {
  const Key* key = find_key(field.key);
  if (key == nullptr || field.value.empty()) return nullptr;
  return key->is_yml_only && file.format != InfoFormat::yml ? nullptr : key;
}

/// False if the value does not fit the key.
bool assign(const Key& key, const std::string& value, PackageInfo& info) {
  return std::visit(
      [&]<typename Member>(Member PackageInfo::* member) {
        if constexpr (std::is_same_v<Member, std::string>) {
          info.*member = value;
        } else if constexpr (std::is_same_v<Member, bool>) {
          const std::optional<bool> is_on = parse_info_switch(value);
          if (!is_on) return false;
          info.*member = *is_on;
        } else {
          const std::optional<double> parsed = parse_info_number(value);
          if (!parsed) return false;
          const double number = *parsed;
          if (number < key.lowest || number > key.highest) return false;
          info.*member = number;
        }
        return true;
      },
      key.member);
}

void check_value(const Key& key, const InfoField& field, std::vector<InfoFault>& faults) {
  if (std::holds_alternative<std::string PackageInfo::*>(key.member)) return;
  const bool is_switch = std::holds_alternative<bool PackageInfo::*>(key.member);
  const bool is_number = parse_decimal(field.value).has_value();
  const std::string name = quote(field.key);
  PackageInfo scratch;
  if (!assign(key, field.value, scratch)) {
    const Text wanted =
        is_switch ? Text{"true or false", "true 或 false"}
                  : say("a number from {} to {}", "{} 到 {} 之间的数字", key.lowest, key.highest);
    faults.push_back(
        {.message = say("{} is {}, not {}, and is ignored.", "{} 的值 {} 不是 {}，已忽略。", name,
                        quote(field.value), wanted),
         .text_line = field.text_line,
         .key = field.key});
  } else if (!is_switch && !is_number) {
    faults.push_back(
        {.message = say("{} is {}; the comma is read as a decimal point.",
                        "{} 的值为 {}，其中的逗号按小数点处理。", name, quote(field.value)),
         .text_line = field.text_line,
         .key = field.key});
  }
}

void check_fields(InfoFile& file) {
  std::map<const Key*, std::string_view> values;
  for (const InfoField& field : file.fields) {
    const Key* key = key_of(file, field);
    if (key == nullptr) continue;
    check_value(*key, field, file.faults);
    const auto [earlier, is_first] = values.try_emplace(key, field.value);
    if (is_first || earlier->second == field.value) continue;
    file.faults.push_back(
        {.message = say("{} is given twice, as {} and {}; the last counts.",
                        "{} 出现了两次，分别为 {} 和 {}；以最后一次为准。", quote(field.key),
                        quote(earlier->second), quote(field.value)),
         .text_line = field.text_line,
         .key = field.key});
    earlier->second = field.value;
  }
}

InfoFile read_format(InfoFormat format, const std::string& text) {
  switch (format) {
    case InfoFormat::yml: return read_info_yml(text);
    case InfoFormat::txt: return read_info_txt(text);
    case InfoFormat::csv: break;
  }
  return read_info_csv(text);
}

}  // namespace

InfoFile read_info_file(InfoFormat format, std::string bytes) {
  const bool has_bom = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  const DecodedText decoded = decode_text(std::move(bytes));
  InfoFile file = read_format(format, decoded.text);
  file.format = format;
  file.text = decoded.text;
  file.encoding = decoded.encoding;
  file.has_utf16_bom = has_bom;
  file.encoding_hint = encoding_hint(decoded, "");
  if (decoded.encoding == Encoding::unknown) {
    file.faults.push_back(
        {.message = {"The text is not in UTF-8, UTF-16 or GBK, so some characters are lost.",
                     "文本不是 UTF-8、UTF-16 或 GBK 编码，部分字符已丢失。"}});
  }
  check_fields(file);
  return file;
}

const YamlEntry* InfoFile::entry(std::string_view key) const {
  const auto last = std::ranges::find(entries.rbegin(), entries.rend(), key, &YamlEntry::key);
  return last == entries.rend() ? nullptr : &*last;
}

std::optional<double> parse_info_number(std::string value) {
  std::ranges::replace(value, ',', '.');
  return parse_decimal(value);
}

std::optional<bool> parse_info_switch(std::string_view value) {
  const std::string word = lower_case(value);
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  return std::nullopt;
}

bool gives_info_key(const InfoFile& file, std::string_view canonical_key) {
  return std::ranges::any_of(file.fields, [&](const InfoField& field) {
    const Key* key = key_of(file, field);
    PackageInfo scratch;
    return key != nullptr && key->canonical == canonical_key && assign(*key, field.value, scratch);
  });
}

std::string_view canonical_info_key(std::string_view key) {
  const Key* found = find_key(key);
  return found == nullptr ? "" : found->canonical;
}

void apply_info_file(const InfoFile& file, PackageInfo& info) {
  for (const InfoField& field : file.fields) {
    if (const Key* key = key_of(file, field)) assign(*key, field.value, info);
  }
}

}  // namespace chartd
