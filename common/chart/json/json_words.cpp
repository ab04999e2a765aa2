#include "common/chart/json/json_words.hpp"

#include "common/base/text.hpp"

namespace chartd {
namespace {

constexpr std::size_t kMaxShownCharacters = 40;

}  // namespace

std::string name_of(const JsonValue& value) {
  const JsonValue* parent = value.parent();
  if (parent == nullptr) return "JSON";
  if (parent->type() == JsonValue::Type::object)
    return printable(first_characters(value.key(), kMaxShownCharacters));
  return fmt::format("{}[{}]", name_of(*parent), value.index());
}

Text shown(JsonValue& value) {
  if (value.type() == JsonValue::Type::array) return {"a list", "列表"};
  if (value.type() == JsonValue::Type::object) return {"an object", "对象"};
  const std::string_view spelling = value.spelling();
  const std::string text = value.type() == JsonValue::Type::string
                               ? quote(spelling.substr(1, spelling.size() - 2))
                               : printable(spelling.substr(0, kMaxShownCharacters));
  return {text, text};
}

Text lacks_member(const JsonValue& object, std::string_view key) {
  if (object.parent() == nullptr) return say("The file has no {}.", "文件缺少 {}。", key);
  return say("{} has no {}.", "{} 缺少 {}。", name_of(object), key);
}

Place place_of(const JsonValue& value, const std::string& file) {
  Place place{.file = file, .pointer = value.pointer()};
  for (const JsonValue* item = &value; item->parent() != nullptr; item = item->parent()) {
    if (item->parent()->type() != JsonValue::Type::array) continue;
    if (item->parent()->key() == "judgeLineList") place.line = item->index();
    if (item->parent()->key() == "eventLayers") place.layer = item->index();
  }
  return place;
}

}  // namespace chartd
