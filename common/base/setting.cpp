#include "common/base/setting.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <type_traits>

#include "common/base/text.hpp"
#include "common/os/machine.hpp"

namespace chartd {
namespace {

using TextList = std::vector<std::string>;

struct ByteUnit {
  std::string_view suffix;
  double bytes;
};

constexpr std::array kByteUnits{ByteUnit{.suffix = "KiB", .bytes = 1 << 10},
                                ByteUnit{.suffix = "MiB", .bytes = 1 << 20},
                                ByteUnit{.suffix = "GiB", .bytes = 1 << 30}};

/// A JSON number, or a text that holds one, perhaps with a unit after it.
std::optional<double> setting_number(const nlohmann::json& value) {
  if (value.is_number()) return value.get<double>();
  if (!value.is_string()) return std::nullopt;
  std::string_view text = value.get_ref<const std::string&>();
  double factor = 1;
  for (const ByteUnit& unit : kByteUnits) {
    if (!text.ends_with(unit.suffix)) continue;
    text.remove_suffix(unit.suffix.size());
    factor = unit.bytes;
    break;
  }
  const auto number = parse_decimal(text);
  if (!number) return std::nullopt;
  return *number * factor;
}

TextList split_list(std::string_view text) {
  TextList list;
  for (const std::string_view item : split(text, ',')) {
    if (!trim(item).empty()) list.emplace_back(trim(item));
  }
  return list;
}

Text number_complaint(const Setting& setting, bool is_integer) {
  const FixedText type = is_integer ? FixedText{"whole number", "整数"} : FixedText{"number", "数"};
  const Text range = setting.max < kLargestSettingNumber
                         ? say("from {} to {}", " {} 到 {} 之间的", setting.min, setting.max)
                         : say("of at least {}", "不小于 {} 的", setting.min);
  const FixedText units =
      setting.kind == Setting::Kind::byte_count
          ? FixedText{", and may end in KiB, MiB or GiB", "，末尾可以带 KiB、MiB 或 GiB"}
          : FixedText{};
  return say("must be a {0} {1}{2}", "必须是{1}{0}{2}", type, range, units);
}

template <typename Number>
  requires std::is_arithmetic_v<Number>
Setting::Assigned store_value(const Setting& setting, Number* target, const nlohmann::json& value) {
  constexpr bool kIsInteger = std::is_integral_v<Number>;
  const auto number = setting_number(value);
  if (!number || *number < setting.min || *number > setting.max ||
      (kIsInteger && *number != std::floor(*number))) {
    return tl::unexpected(number_complaint(setting, kIsInteger));
  }
  *target = static_cast<Number>(*number);
  return {};
}

Setting::Assigned store_value(const Setting&, bool* target, const nlohmann::json& value) {
  if (!value.is_boolean()) {
    return tl::unexpected(Text{"must be true or false", "必须是 true 或 false"});
  }
  value.get_to(*target);
  return {};
}

Setting::Assigned store_value(const Setting&, std::string* target, const nlohmann::json& value) {
  if (!value.is_string()) {
    return tl::unexpected(Text{"must be text in quotes", "必须是带引号的文本"});
  }
  value.get_to(*target);
  return {};
}

Setting::Assigned store_value(const Setting&, TextList* target, const nlohmann::json& value) {
  const auto is_text = [](const nlohmann::json& item) { return item.is_string(); };
  if (!value.is_array() || !std::all_of(value.begin(), value.end(), is_text)) {
    return tl::unexpected(Text{R"(must be a list of texts, such as ["a", "b"])",
                               R"(必须是文本列表，例如 ["a", "b"])"});
  }
  value.get_to(*target);
  return {};
}

}  // namespace

std::string Setting::flag() const {
  std::string name = "--" + key;
  std::ranges::replace(name, '_', '-');
  return name;
}

std::string Setting::environment_variable() const {
  std::string name = "CHARTD_" + key;
  for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
  return name;
}

bool Setting::is_number() const {
  return std::holds_alternative<std::int64_t*>(target) || std::holds_alternative<double*>(target);
}

Setting::Assigned Setting::assign(std::string_view text) const {
  if (std::holds_alternative<TextList*>(target)) return assign_json(split_list(text));
  if (const auto is_on = parse_switch(text); is_on && is_switch()) return assign_json(*is_on);
  return assign_json(text);
}

Setting::Assigned Setting::assign_flag(std::span<const std::string> values) const {
  if (!std::holds_alternative<TextList*>(target)) return assign(values.back());
  if (kind == Kind::path) return assign_json(TextList(values.begin(), values.end()));
  return assign(fmt::to_string(fmt::join(values, ",")));
}

Setting::Assigned Setting::assign_json(const nlohmann::json& value) const {
  return std::visit([&](auto* variable) { return store_value(*this, variable, value); }, target);
}

std::string Setting::json() const {
  return std::visit([](auto* value) { return nlohmann::json(*value); }, target)
      .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::optional<bool> parse_switch(std::string_view text) {
  if (text == "true" || text == "1" || text == "yes" || text == "on") return true;
  if (text == "false" || text == "0" || text == "no" || text == "off") return false;
  return std::nullopt;
}

Language language_or_system(std::string_view tag) {
  if (const auto language = parse_language(tag)) return *language;
  return parse_language(os::user_locale()).value_or(Language::english);
}

std::string settings_file_text(std::span<const Setting> settings, Language language) {
  std::vector<std::string> entries;
  entries.reserve(settings.size());
  for (const Setting& setting : settings) {
    entries.push_back(fmt::format("  // {}\n  \"{}\": {}", setting.help.in(language), setting.key,
                                  setting.json()));
  }
  return fmt::format("{{\n{}\n}}\n", fmt::join(entries, ",\n\n"));
}

}  // namespace chartd
