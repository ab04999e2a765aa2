#include "common/base/json_fields.hpp"

#include <fmt/core.h>

#include <cmath>

namespace chartd {
namespace {

constexpr int kMaxDepth = 64;
constexpr double kLargestExactInteger = 0x1p53;  // in a double

// The parser's callback could count the depth, but it makes parsing a long list take quadratic
// time.
bool is_nested_too_deep(std::string_view json) {
  int depth = 0;
  bool is_in_string = false;
  for (std::size_t i = 0; i < json.size() && depth <= kMaxDepth; ++i) {
    const char c = json[i];
    if (c == '"') is_in_string = !is_in_string;
    if (c == '\\') ++i;  // skips the escaped character
    if (is_in_string) continue;
    if (c == '[' || c == '{') ++depth;
    if (c == ']' || c == '}') --depth;
  }
  return depth > kMaxDepth;
}

}  // namespace

std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string dump_ordered(const OrderedJson& json) {
  return json.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

BadField::BadField(std::string_view key, const Text& wanted)
    : UserError(say("\"{}\" must be {}.", "“{}”必须是{}。", key, wanted)) {}

Fields::Fields(const Json& object) : object_(&object) {
  if (!object.is_object()) throw BadField("each entry", {"an object", "对象"});
}

const Json& Fields::find(const char* key) const {
  static const Json absent;
  const auto found = object_->find(key);
  return found == object_->end() ? absent : *found;
}

bool Fields::has(const char* key) const { return !find(key).is_null(); }

std::vector<std::string> Fields::keys() const {
  std::vector<std::string> keys;
  for (const auto& item : object_->items()) keys.push_back(item.key());
  return keys;
}

double Fields::number(const char* key) const {
  if (!find(key).is_number()) throw BadField(key, {"a number", "数字"});
  return find(key).get<double>();
}

std::int64_t Fields::integer(const char* key) const {
  const double value = number(key);
  if (std::abs(value) > kLargestExactInteger) {
    throw BadField(key, {"a number of at most 2^53", "不超过 2^53 的数字"});
  }
  return std::llround(value);
}

std::size_t Fields::count(const char* key) const {
  const std::int64_t value = integer(key);
  if (value < 0) throw BadField(key, {"0 or more", "非负数"});
  return static_cast<std::size_t>(value);
}

bool Fields::boolean(const char* key) const {
  if (!find(key).is_boolean()) throw BadField(key, {"true or false", " true 或 false"});
  return find(key).get<bool>();
}

std::string Fields::text(const char* key) const {
  if (!find(key).is_string()) throw BadField(key, {"a string", "字符串"});
  return find(key).get<std::string>();
}

Fields Fields::object(const char* key) const {
  if (!find(key).is_object()) throw BadField(key, {"an object", "对象"});
  return Fields(find(key));
}

const Json& Fields::list(const char* key) const {
  if (!find(key).is_array()) throw BadField(key, {"a list", "列表"});
  return find(key);
}

tl::expected<Json, Text> parse_object(std::string_view text) {
  if (is_nested_too_deep(text)) {
    return tl::unexpected(
        say("The JSON is nested over {} deep.", "JSON 的嵌套超过了 {} 层。", kMaxDepth));
  }
  try {
    Json json = Json::parse(text);
    if (json.is_object()) return json;
  } catch (const Json::parse_error& error) {
    return tl::unexpected(say("Send one JSON object; it breaks at byte {}.",
                              "请发送一个 JSON 对象；第 {} 字节处有错误。", error.byte));
  } catch (const Json::out_of_range&) {
    return tl::unexpected(Text{"A number is too large.", "有一个数字过大。"});
  }
  return tl::unexpected(Text{"Send one JSON object.", "请发送一个 JSON 对象。"});
}

}  // namespace chartd
