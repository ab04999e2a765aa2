#include "common/chart/json/shape_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "common/base/text.hpp"
#include "common/chart/chart.hpp"
#include "common/chart/json/json_value.hpp"
#include "common/chart/json/json_words.hpp"

namespace chartd {
namespace {

using Kind = Shape::Kind;

bool is_within(std::int64_t number, const Shape& shape) {
  return number >= shape.lowest && number <= shape.highest;
}

bool is_fitting_integer(std::string_view spelling, const Shape& shape) {
  if (spelling == "-0") return false;  // Phira's parser makes it a float
  std::int64_t number = 0;
  const char* last = spelling.data() + spelling.size();
  const auto [end, error] = std::from_chars(spelling.data(), last, number);
  return error == std::errc() && end == last && is_within(number, shape);
}

bool is_choice(std::string_view text, const Shape& shape) {
  return std::ranges::count(shape.names, text) > 0 ||
         (!shape.prefix.empty() && text.starts_with(shape.prefix));
}

/// Leaves aside what is inside a list or an object.
bool fits(JsonValue& value, const Shape& shape) {
  using JsonType = JsonValue::Type;
  const JsonType type = value.type();
  switch (shape.kind) {
    case Kind::anything: return true;
    case Kind::number: return type == JsonType::number;
    case Kind::integer:
      return type == JsonType::number && is_fitting_integer(value.spelling(), shape);
    case Kind::boolean: return type == JsonType::boolean;
    case Kind::text:
    case Kind::file_name: return type == JsonType::string;
    case Kind::choice: return type == JsonType::string && is_choice(value.text_read(), shape);
    case Kind::list: return type == JsonType::array && is_within(value.items_read(), shape);
    case Kind::object: return type == JsonType::object;
    case Kind::one_of: break;
  }
  // A list that has an alternative has been given that shape already.
  return type != JsonType::array &&
         std::ranges::any_of(shape.alternatives,
                             [&](const Shape* alternative) { return fits(value, *alternative); });
}

Text shown_with_length(JsonValue& value) {
  if (value.type() != JsonValue::Type::array) return shown(value);
  if (value.items_read() == 0) return {"[]", "[]"};
  return say("a list of {}", "含 {} 项的列表", value.items_read());
}

/// What the value's parent says of it.
Presence presence_of(const JsonValue& value) {
  const Shape& parent = *value.parent()->shape();
  const std::uint8_t index = parent.table.find(value.key());
  if (index != FieldTable::kUnknown) return parent.table.fields()[index].presence;
  return parent.items_may_be_null ? Presence::nullable : Presence::optional;
}

}  // namespace

Text wanted_text(const Shape& shape) {
  if (!shape.wanted.english.empty()) return shape.wanted.owned();
  switch (shape.kind) {
    case Kind::number: return {"a number", "数字"};
    case Kind::integer:
      return say("an integer from {} to {}", " {} 到 {} 之间的整数", shape.lowest, shape.highest);
    case Kind::boolean: return {"true or false", " true 或 false"};
    case Kind::choice: {
      const std::string names = fmt::format("{}", fmt::join(shape.names, ", "));
      if (shape.prefix.empty()) return say("one of {}", "以下之一：{}", names);
      return say("{} and a file's name, or one of {}", "以 {} 开头的文件名，或以下之一：{}",
                 shape.prefix, names);
    }
    case Kind::list: return {"a list", "列表"};
    case Kind::object: return {"an object", "对象"};
    default: return {"text in quotes", "带引号的文本"};
  }
}

const Shape* ShapeCheck::alternative_for(JsonValue& list, const Shape& one_of) {
  const bool has_objects = list.starts_with_object();
  const auto length = static_cast<std::int64_t>(list.count_items());
  for (const Shape* shape : one_of.alternatives) {
    if (shape->kind != Kind::list || !is_within(length, *shape)) continue;
    if ((shape->item->kind == Kind::object) == has_objects) return shape;
  }
  return nullptr;
}

template <typename Message>
void ShapeCheck::report(Rule rule, const JsonValue& value, const Message& message) {
  findings_.add_lazily(rule, Breaks::phira, [&] {
    return Detail{.message = message(), .place = place_of(value, file_)};
  });
}

void ShapeCheck::examine(JsonValue& value, const Shape& shape) {
  if (shape.kind == Kind::anything) return;
  if (value.is_null()) return examine_null(value, shape);
  if (!fits(value, shape)) return report_misfit(value, shape);
  if (shape.kind == Kind::file_name) examine_file_name(value);
  if (shape.kind == Kind::object) examine_members(value, shape);
}

void ShapeCheck::examine_null(JsonValue& value, const Shape& shape) {
  switch (presence_of(value)) {
    case Presence::needed: return report_missing(*value.parent(), value.key());
    case Presence::optional: return report_misfit(value, shape);
    case Presence::nullable: return;
  }
}

void ShapeCheck::examine_file_name(JsonValue& value) {
  const std::string_view name = value.text_read();
  const std::string_view bare = trim(name);
  // The rules for assets look up any other name in the package.
  const bool needs_no_file = bare.empty() || bare == kBuiltInTexture || is_built_in_hitsound(bare);
  const bool has_nul = name.find('\0') != std::string_view::npos;
  if (!name.empty() && !has_nul && !(needs_no_file && bare != name)) return;
  findings_.add_lazily(Rule::asset_missing, Breaks::phira, [&] {
    return Detail{.message = say("{} is {}, and Phira opens a file of exactly that name.",
                                 "{} 的值是 {}，而 Phira 会按原样打开这个文件名。", name_of(value),
                                 quote(name)),
                  .place = place_of(value, file_),
                  .fix = {"Write a file's name with nothing round it, or run chartctl fix.",
                          "请填写不带多余字符的文件名，或运行 chartctl fix。"}};
  });
}

void ShapeCheck::examine_members(const JsonValue& object, const Shape& shape) {
  const std::uint32_t missing = shape.table.needed_bits() & ~object.fields_read();
  const std::span<const ShapeField> fields = shape.table.fields();
  for (std::size_t index = 0; index < fields.size(); ++index) {
    if ((missing & FieldTable::bit_of(index)) != 0) report_missing(object, fields[index].key);
  }
}

void ShapeCheck::report_missing(const JsonValue& object, std::string_view key) {
  report(rules_.missing, object, [&] { return lacks_member(object, key); });
}

void ShapeCheck::report_misfit(JsonValue& value, const Shape& shape) {
  report(rules_.wrong_type, value, [&] {
    // An integer's range is worth saying only if that is what is wrong.
    const bool is_no_integer = shape.kind == Kind::integer &&
                               (value.type() != JsonValue::Type::number ||
                                value.spelling().find_first_of(".eE") != std::string_view::npos);
    return say("{} is {}, where Phira needs {}.", "{} 的值是 {}，而 Phira 需要{}。", name_of(value),
               shown_with_length(value),
               is_no_integer ? Text{"an integer", "整数"} : wanted_text(shape));
  });
}

void ShapeCheck::report_duplicate(const JsonValue& member) {
  report(rules_.duplicate, member, [&] {
    return say("{} is given twice; the last counts.", "{} 出现了两次；以最后一次为准。",
               member.key());
  });
}

}  // namespace chartd
