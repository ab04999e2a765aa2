#include "common/chart/json/field_reader.hpp"

#include "common/base/text.hpp"
#include "common/chart/json/json_string.hpp"

namespace chartd {

using Type = JsonValue::Type;

bool FieldReader::read_root(std::string& text, const Shape* shape,
                            const std::function<void(JsonValue&)>& read) {
  constexpr std::size_t kLargeTextBytes = 64 * kMiB;
  is_large_text_ = text.size() > kLargeTextBytes;
  Findings before = reading_.findings;
  bool has_root = false;
  const auto read_object = [&](JsonValue& root) {
    has_root = is_object(root);
    if (has_root) read(root);
  };
  std::optional<ShapeCheck> check;
  if (shape != nullptr) check.emplace(*shape, ShapeRules{}, reading_.file, reading_.findings);
  auto fault = walk_json(text, reading_.file, reading_.limits.max_json_depth, read_object,
                         check ? &*check : nullptr);
  if (!fault) return has_root;
  // After a missing bracket, the findings made so far may be nonsense, so they are dropped.
  reading_.findings = std::move(before);
  reading_.findings.add(Rule::chart_syntax, std::move(*fault));
  return false;
}

std::optional<std::string> FieldReader::text(JsonValue& value) {
  if (value.type() == Type::string) return std::string(value.text());
  if (value.is_null()) return std::nullopt;
  return std::string(value.type() == Type::number ? value.spelling() : "");
}

std::optional<double> FieldReader::number_of_other_type(JsonValue& value, bool is_integer) {
  if (value.is_null()) return std::nullopt;
  std::optional<double> number;
  if (value.type() == Type::string) number = parse_decimal(value.text());
  if (value.type() == Type::boolean && is_integer) number = value.boolean() ? 1 : 0;
  if (number) return in_float_range(*number) ? in_float_range(*number) : too_large(value);
  report(Rule::chart_structure, value, [&] {
    return say("{} is {}, not a number.", "{} 的值是 {}，而不是数字。", name_of(value),
               shown(value));
  });
  return 0;
}

double FieldReader::too_large(JsonValue& value) {
  report(Rule::chart_structure, value, [&] {
    return say("{} is {}, which is too large for any player.",
               "{} 的值是 {}，超出了所有播放器的范围。", name_of(value), shown(value));
  });
  return 0;
}

void FieldReader::wrong_container(JsonValue& value, Type wanted) {
  report(Rule::chart_structure, value, [&] {
    return say(
        "{} is {}, not {}.", "{} 的值是 {}，而不是{}。", name_of(value), shown(value),
        wanted == Type::array ? FixedText{"a list", "列表"} : FixedText{"an object", "对象"});
  });
}

void FieldReader::report_missing(JsonValue& object, std::string_view key) {
  report(Rule::chart_structure, object, [&] { return lacks_member(object, key); });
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
