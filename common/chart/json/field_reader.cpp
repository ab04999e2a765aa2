#include "common/chart/json/field_reader.hpp"

#include "common/base/text.hpp"
#include "common/chart/json/json_string.hpp"

namespace chartd {

using Type = JsonValue::Type;

bool FieldReader::read_root(std::string& text, const std::function<void(JsonValue&)>& read) {
  Findings before = reading_.findings;
  bool has_root = false;
  auto fault = walk_json(text, reading_.file, reading_.limits.max_json_depth, [&](JsonValue& root) {
    has_root = is_object(root);
    if (has_root) read(root);
  });
  if (!fault) return has_root;
  // After a missing bracket, the findings made so far may be nonsense, so they are dropped.
  reading_.findings = std::move(before);
  reading_.findings.add(Rule::chart_syntax, std::move(*fault));
  return false;
}

std::optional<std::string> FieldReader::text(JsonValue& value) {
  if (value.type() == Type::string) return std::string(value.text());
  if (value.is_null()) return std::nullopt;
  report(Rule::field_type, Breaks::phira, value, [&] {
    return say("{} is {}, not text in quotes.", "{} 的值是 {}，而不是带引号的文本。",
               name_of(value), shown(value));
  });
  return std::string(value.type() == Type::number ? value.spelling() : "");
}

std::string FieldReader::name_of(const JsonValue& value) {
  const JsonValue* parent = value.parent();
  if (parent == nullptr) return "JSON";
  if (parent->type() == Type::object) return std::string(value.key());
  return fmt::format("{}[{}]", name_of(*parent), value.index());
}

Text FieldReader::shown(JsonValue& value) {
  if (value.type() == Type::array) return {"a list", "列表"};
  if (value.type() == Type::object) return {"an object", "对象"};
  constexpr std::size_t kMaxShownDigits = 40;
  const std::string_view spelling = value.spelling();
  const std::string text = value.type() == Type::string
                               ? quote(spelling.substr(1, spelling.size() - 2))
                               : printable(spelling.substr(0, kMaxShownDigits));
  return {text, text};
}

Place FieldReader::place_of(const JsonValue& value) const {
  Place place{.file = reading_.file, .pointer = value.pointer()};
  for (const JsonValue* item = &value; item->parent() != nullptr; item = item->parent()) {
    if (item->parent()->type() != Type::array) continue;
    if (item->parent()->key() == "judgeLineList") place.line = item->index();
    if (item->parent()->key() == "eventLayers") place.layer = item->index();
  }
  return place;
}

std::optional<double> FieldReader::number_of_other_type(JsonValue& value, bool is_integer) {
  if (value.is_null()) return std::nullopt;
  std::optional<double> number;
  if (value.type() == Type::string) number = parse_decimal(value.text());
  if (value.type() == Type::boolean && is_integer) number = value.boolean() ? 1 : 0;
  if (number && !in_float_range(*number)) return too_large(value);
  report(number ? Rule::field_type : Rule::chart_structure, breaks_phira_if(number.has_value()),
         value, [&] {
           return say("{} is {}, not a number.", "{} 的值是 {}，而不是数字。", name_of(value),
                      shown(value));
         });
  return in_float_range(number.value_or(0));
}

double FieldReader::too_large(JsonValue& value) {
  report(Rule::chart_structure, Breaks::nothing, value, [&] {
    return say("{} is {}, which is too large for any player.",
               "{} 的值是 {}，超出了所有播放器的范围。", name_of(value), shown(value));
  });
  return 0;
}

void FieldReader::report_bad_integer(JsonValue& value, IntegerRange range) {
  report(Rule::field_type, Breaks::phira, value, [&] {
    if (!value.is_spelled_as_integer()) {
      return say("{} is {}, where Phira needs an integer.", "{} 的值是 {}，而 Phira 需要整数。",
                 name_of(value), shown(value));
    }
    return say("{} is {}, where Phira needs {} to {}.", "{} 的值是 {}，而 Phira 需要 {} 到 {}。",
               name_of(value), shown(value), range.lowest, range.highest);
  });
}

void FieldReader::wrong_container(JsonValue& value, Type wanted) {
  report(Rule::chart_structure, Breaks::nothing, value, [&] {
    return say(
        "{} is {}, not {}.", "{} 的值是 {}，而不是{}。", name_of(value), shown(value),
        wanted == Type::array ? FixedText{"a list", "列表"} : FixedText{"an object", "对象"});
  });
}

void FieldReader::report_missing(const JsonValue& object, std::string_view key) {
  report(Rule::chart_structure, Breaks::nothing, object, [&] {
    if (object.parent() == nullptr) return say("The chart has no {}.", "谱面缺少 {}。", key);
    return say("{} has no {}.", "{} 缺少 {}。", name_of(object), key);
  });
}

void FieldReader::save(JsonValue& member) {
  std::string& members = (*reading_.unknown_keys)[member.parent()->pointer()];
  members += ',' + json_string(member.key()) + ':';
  member.copy_to(members);
}

Text unknown_note_type(double number) {
  return say("The note's type is {}; it is played as a tap.", "音符类型为 {}，按 Tap 处理。",
             number);
}

}  // namespace chartd
