#include "common/base/setting.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <ranges>
#include <sstream>

namespace chartd {
namespace {

using nlohmann::json;
using Outcome = tl::expected<void, std::string>;

/// A number, perhaps with a binary unit after it.
json parse_number(std::string_view text) {
  double unit = 1;
  for (const std::string_view suffix : {"KiB", "MiB", "GiB"}) {
    unit *= 1024;
    if (!text.ends_with(suffix)) continue;
    const json count = json::parse(text.substr(0, text.size() - suffix.size()), nullptr, false);
    return count.is_number() ? json(count.get<double>() * unit) : json();
  }
  return json::parse(text, nullptr, false);
}

json parse_list(std::string_view text) {
  json list = json::array();
  for (const auto part : std::views::split(text, ',')) {
    std::string item(part.begin(), part.end());
    item.erase(0, item.find_first_not_of(' '));
    item.erase(item.find_last_not_of(' ') + 1);
    if (!item.empty()) list.push_back(item);
  }
  return list;
}

template <typename Number>
Outcome store_number(const Setting& setting, Number* target, const json& given) {
  constexpr bool kWhole = std::is_integral_v<Number>;
  const json value = given.is_string() ? parse_number(given.get<std::string>()) : given;
  const double number = value.is_number() ? value.get<double>() : NAN;
  if (number >= setting.min && number <= std::min(setting.max, 9e15) &&
      (!kWhole || number == std::floor(number))) {
    *target = static_cast<Number>(number);
    return {};
  }
  const std::string range = setting.max < 9e15
                                ? fmt::format("from {} to {}", setting.min, setting.max)
                                : fmt::format("of at least {}", setting.min);
  const char* units = setting.key.ends_with("_bytes") ? ", and may end in KiB, MiB or GiB" : "";
  return tl::unexpected(
      fmt::format("must be a {}number {}{}", kWhole ? "whole " : "", range, units));
}

Outcome store(const Setting& setting, const json& value) {
  if (const auto* whole = std::get_if<std::int64_t*>(&setting.target)) {
    return store_number(setting, *whole, value);
  }
  if (const auto* real = std::get_if<double*>(&setting.target)) {
    return store_number(setting, *real, value);
  }
  if (std::holds_alternative<bool*>(setting.target) && !value.is_boolean()) {
    return tl::make_unexpected("must be true or false");
  }
  if (std::holds_alternative<std::string*>(setting.target) && !value.is_string()) {
    return tl::make_unexpected("must be text in quotes");
  }
  if (std::holds_alternative<std::vector<std::string>*>(setting.target) &&
      !(value.is_array() && std::all_of(value.begin(), value.end(),
                                        [](const json& item) { return item.is_string(); }))) {
    return tl::make_unexpected(R"(must be a list of texts, such as ["a", "b"])");
  }
  std::visit([&](auto* target) { value.get_to(*target); }, setting.target);
  return {};
}

std::ptrdiff_t line_at(std::string_view text, std::size_t offset) {
  return 1 + std::ranges::count(text.substr(0, offset), '\n');
}

using KeyLines = std::map<std::string, std::ptrdiff_t>;

tl::expected<json, std::string> parse_file(std::string_view text, KeyLines& lines) {
  // The parser reads the stream as it goes, so its position at a key gives that key's line.
  std::istringstream stream{std::string(text)};
  const auto note_line = [&](int depth, json::parse_event_t event, json& key) {
    if (depth == 1 && event == json::parse_event_t::key) {
      lines[key.get<std::string>()] = line_at(text, static_cast<std::size_t>(stream.tellg()));
    }
    return true;
  };
  json root;
  try {
    root = json::parse(stream, note_line, true, true);
  } catch (const json::parse_error& error) {
    const std::string_view what = error.what();
    return tl::unexpected(fmt::format("line {}: {}", line_at(text, error.byte - 1),
                                      what.substr(what.find(": ") + 2)));
  } catch (const json::exception&) {
    return tl::unexpected(fmt::format("line {}: a number is too large",
                                      line_at(text, static_cast<std::size_t>(stream.tellg()) - 1)));
  }
  if (!root.is_object()) return tl::make_unexpected("line 1: the settings must be one { } object");
  return root;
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

Outcome Setting::assign(std::string_view text) const {
  if (std::holds_alternative<std::vector<std::string>*>(target)) {
    return store(*this, parse_list(text));
  }
  if (std::holds_alternative<bool*>(target)) {
    if (text == "true" || text == "1" || text == "yes" || text == "on") return store(*this, true);
    if (text == "false" || text == "0" || text == "no" || text == "off") return store(*this, false);
  }
  return store(*this, text);
}

std::string Setting::json() const {
  return std::visit([](auto* value) { return nlohmann::json(*value); }, target)
      .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Outcome apply_settings_file(std::span<const Setting> settings, std::string_view text,
                            bool skip_unknown) {
  KeyLines lines;
  const auto root = parse_file(text, lines);
  if (!root) return tl::unexpected(root.error());
  for (const auto& [key, value] : root->items()) {
    const auto setting = std::ranges::find(settings, key, &Setting::key);
    if (setting == settings.end() && skip_unknown) continue;
    const Outcome stored = setting == settings.end() ? tl::make_unexpected("is not a setting")
                                                     : store(*setting, value);
    if (!stored) {
      return tl::unexpected(
          fmt::format("line {}: {} {}", lines[key], json(key).dump(), stored.error()));
    }
  }
  return {};
}

std::optional<std::ptrdiff_t> line_of_key(std::string_view text, const std::string& key) {
  KeyLines lines;
  if (!parse_file(text, lines) || !lines.contains(key)) return std::nullopt;
  return lines.at(key);
}

std::string settings_file_text(std::span<const Setting> settings) {
  std::string text = "{";
  for (const Setting& setting : settings) {
    text += fmt::format("\n  // {}\n  \"{}\": {}{}\n", setting.help, setting.key, setting.json(),
                        &setting == &settings.back() ? "" : ",");
  }
  return text + "}\n";
}

}  // namespace chartd
