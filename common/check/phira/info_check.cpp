#include "common/check/phira/info_check.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <set>

#include "common/base/text.hpp"
#include "common/package/csv.hpp"

namespace chartd {
namespace {

using Form = YamlEntry::Form;

bool is_among(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, text) > 0;
}

std::string_view without_sign(std::string_view text) {
  return text.starts_with('+') || text.starts_with('-') ? text.substr(1) : text;
}

bool is_yaml_number(std::string_view text) {
  return parse_decimal(text) || is_among(without_sign(text), {".inf", ".Inf", ".INF"}) ||
         is_among(text, {".nan", ".NaN", ".NAN"});
}

bool is_yaml_int32(std::string_view text) {
  std::string_view digits = without_sign(text);
  int base = 10;
  if (digits.starts_with("0x")) base = 16;
  if (digits.starts_with("0o")) base = 8;
  if (digits.starts_with("0b")) base = 2;
  if (base != 10) {
    digits.remove_prefix(2);
  } else if (digits.size() > 1 && digits.starts_with('0')) {
    return false;  // YAML 1.2 makes that text
  }
  std::uint32_t size = 0;
  const char* last = digits.data() + digits.size();
  const auto [end, error] = std::from_chars(digits.data(), last, size, base);
  const std::uint32_t largest = std::uint32_t{INT32_MAX} + (text.starts_with('-') ? 1 : 0);
  return error == std::errc() && end == last && size <= largest;
}

/// In the pattern, 0 stands for any digit.
bool has_pattern(std::string_view text, std::string_view pattern) {
  return std::ranges::equal(text, pattern, [](char letter, char wanted) {
    return wanted == '0' ? is_digit(letter) : letter == wanted;
  });
}

/// Such as 2024-02-29T23:59:59.5+08:00. A space may stand for the T.
bool is_rfc3339_time(std::string_view written) {
  constexpr std::string_view kPattern = "0000-00-00t00:00:00";
  std::string text = lower_case(written);
  if (text.size() <= kPattern.size()) return false;
  if (text[kPattern.find('t')] == ' ') text[kPattern.find('t')] = 't';
  if (!has_pattern(std::string_view(text).substr(0, kPattern.size()), kPattern)) return false;
  std::string_view zone = std::string_view(text).substr(kPattern.size());
  if (has_pattern(zone.substr(0, 2), ".0")) {
    zone = {std::find_if_not(zone.begin() + 1, zone.end(), is_digit), zone.end()};
  }
  const auto number = [](std::string_view digits, std::size_t offset, std::size_t size = 2) {
    return static_cast<int>(parse_decimal(digits.substr(offset, size)).value_or(0));
  };
  const bool has_offset = has_pattern(zone, "+00:00") || has_pattern(zone, "-00:00");
  const bool has_zone = zone == "z" || (has_offset && number(zone, 1) < 24 && number(zone, 4) < 60);
  const auto date = std::chrono::year(number(text, 0, 4)) / number(text, 5) / number(text, 8);
  return has_zone && date.ok() && number(text, 11) < 24 && number(text, 14) < 60 &&
         number(text, 17) <= 60;
}

FixedText wanted_in_yml(InfoType type) {
  switch (type) {
    case InfoType::text: return {"text", "文本"};
    case InfoType::number: return {"a number with no quotes", "不带引号的数字"};
    case InfoType::integer: return {"an integer with no quotes", "不带引号的整数"};
    case InfoType::boolean: return {"true or false with no quotes", "不带引号的 true 或 false"};
    case InfoType::text_list: return {"a list such as [a, b]", "形如 [a, b] 的列表"};
    case InfoType::time:
      return {"a time such as 2024-01-31T12:00:00Z", "形如 2024-01-31T12:00:00Z 的时间"};
    case InfoType::format: break;
  }
  return {"rpe, pec, pgr or pbc", " rpe、pec、pgr 或 pbc"};
}

Text shown_entry(const YamlEntry& entry) {
  switch (entry.form) {
    case Form::empty: return {"empty", "空的"};
    case Form::null: return {"null", "null"};
    case Form::plain: return say("{}", "{}", quote(entry.text));
    case Form::quoted: return say("{} in quotes", "带引号的 {}", quote(entry.text));
    case Form::list: return {"a list", "列表"};
    case Form::nested: break;
  }
  return {"a mapping or a nested list", "映射或嵌套列表"};
}

std::vector<InfoFault> yml_refusals(const InfoFile& file) {
  if (file.yaml_error) return {*file.yaml_error};
  std::vector<InfoFault> refusals;
  std::set<const InfoYmlKey*> seen;
  for (const YamlEntry& entry : file.entries) {
    const InfoYmlKey* key = find_info_yml_key(entry.key);
    if (key == nullptr) continue;
    const auto refuse = [&](Text message) {
      refusals.push_back(
          {.message = std::move(message), .text_line = entry.text_line, .key = entry.key});
    };
    if (!seen.insert(key).second) {
      refuse(say("{} is given twice.", "{} 出现了两次。", key->name));
    } else if (!phira_takes(*key, entry)) {
      refuse(say("{} is {}, where Phira needs {}.", "{} 的值是 {}，而 Phira 需要{}。", key->name,
                 shown_entry(entry), wanted_in_yml(key->type)));
    }
  }
  return refusals;
}

void check_plain_value(std::string_view spaced_key, std::string_view value, std::size_t text_line,
                       std::vector<InfoFault>& refusals) {
  const std::string_view key = trim(spaced_key);
  if (std::ranges::count(kPlainInfoNumberKeys, key) == 0 || is_bare_number(value)) return;
  refusals.push_back(
      {.message = say("{} is {}, where Phira needs a number with no spaces round it.",
                      "{} 的值是 {}，而 Phira 需要前后没有空格的数字。", key, quote(value)),
       .text_line = text_line,
       .key = std::string(key)});
}

/// Phira's lines end only in LF or CRLF, and it skips only those that are wholly empty.
std::vector<InfoFault> txt_refusals(std::string_view text) {
  constexpr std::string_view kSeparator = ": ";
  const Text no_hash{"The first line is not just \"#\".", "第一行不是单独的“#”。"};
  std::vector<InfoFault> refusals;
  bool is_first = true;
  std::size_t text_line = 0;
  for (std::string_view line : split(text, '\n')) {
    ++text_line;
    const bool has_line_feed = line.end() != text.end();
    if (has_line_feed && line.ends_with('\r')) line.remove_suffix(1);
    if (line.empty()) continue;
    const std::size_t colon = line.find(kSeparator);
    if (std::exchange(is_first, false)) {
      if (line != "#") refusals.push_back({.message = no_hash, .text_line = text_line});
    } else if (colon == std::string_view::npos) {
      refusals.push_back(
          {.message =
               say("The line is {}; Phira needs \"Key: Value\", or a wholly empty line.",
                   "该行是 {}；Phira 需要“Key: Value”或完全空白的行（不含空格）。", quote(line)),
           .text_line = text_line});
    } else {
      check_plain_value(line.substr(0, colon), line.substr(colon + kSeparator.size()), text_line,
                        refusals);
    }
  }
  if (is_first) refusals.push_back({.message = no_hash, .text_line = 1});
  return refusals;
}

/// Phira takes the first row for the header, and the last for the record, whatever they hold.
std::vector<InfoFault> csv_refusals(std::string_view text) {
  const std::vector<CsvRow> rows = split_csv(text, ",").rows;
  if (rows.size() < 2) {
    return {{.message = {"No record follows the header.", "表头之后没有记录。"},
             .text_line = rows.empty() ? 0 : rows.front().text_line}};
  }
  std::vector<InfoFault> refusals;
  const CsvRow& header = rows.front();
  const CsvRow& record = rows.back();
  for (std::size_t i = 0; i < std::min(header.cells.size(), record.cells.size()); ++i) {
    if (trim(record.cells[i]).empty()) continue;
    check_plain_value(header.cells[i], record.cells[i], record.text_line, refusals);
  }
  return refusals;
}

}  // namespace

const InfoYmlKey* find_info_yml_key(std::string_view name) {
  const auto* key = std::ranges::find(kInfoYmlKeys, name, &InfoYmlKey::name);
  return key == kInfoYmlKeys.end() ? nullptr : key;
}

bool phira_takes(const InfoYmlKey& key, const YamlEntry& entry) {
  if (entry.is_null() && key.may_be_null) return true;
  const bool is_plain = entry.form == Form::plain;
  switch (key.type) {
    case InfoType::text: return entry.form != Form::list && entry.form != Form::nested;
    case InfoType::number: return is_plain && is_yaml_number(entry.text);
    case InfoType::integer: return is_plain && is_yaml_int32(entry.text);
    case InfoType::boolean:
      return is_plain && is_among(entry.text, {"true", "True", "TRUE", "false", "False", "FALSE"});
    case InfoType::text_list: return entry.form == Form::list || entry.form == Form::empty;
    case InfoType::time: return is_rfc3339_time(entry.text);
    case InfoType::format: break;
  }
  return std::ranges::count(kPhiraFormatNames, entry.text) > 0;
}

bool is_bare_number(std::string_view text) {
  return (text == trim(text) && parse_decimal(text)) ||
         is_among(lower_case(without_sign(text)), {"inf", "infinity", "nan"});
}

std::vector<InfoFault> phira_refusals(const InfoFile& file) {
  if (!file.text) return {};
  // Phira guesses the encoding, but of the wide ones it knows only UTF-16 with a BOM.
  if (file.encoding == Encoding::utf32 ||
      (file.encoding == Encoding::utf16 && !file.has_utf16_bom)) {
    return {{.message = {"The file is in UTF-32, or in UTF-16 with no byte order mark.",
                         "文件的编码是 UTF-32，或不带 BOM 的 UTF-16。"}}};
  }
  switch (file.format) {
    case InfoFormat::yml: return yml_refusals(file);
    case InfoFormat::txt: return txt_refusals(*file.text);
    case InfoFormat::csv: break;
  }
  return csv_refusals(*file.text);
}

const YamlEntry* impossible_preview(const InfoFile& yml, std::optional<double> music_seconds) {
  const auto seconds_of = [](const YamlEntry* entry) {
    return entry == nullptr ? std::nullopt : parse_info_number(entry->text);
  };
  const YamlEntry* start = yml.entry("previewStart");
  const YamlEntry* end = yml.entry("previewEnd");
  const double start_seconds = seconds_of(start).value_or(0);
  if (start_seconds <= 0) return nullptr;
  if (start_seconds > music_seconds.value_or(start_seconds)) return start;
  return start_seconds > seconds_of(end).value_or(start_seconds) ? end : nullptr;
}

}  // namespace chartd
