#include "common/base/json_fields.hpp"

#include <fmt/core.h>

#include <cmath>

namespace chartd {
namespace {

constexpr int kMaxDepth = 64;

// The parser's own callback could tell, but with one its time grows with the square of a list.
bool is_nested_too_deep(std::string_view json) {
  int depth = 0;
  bool is_in_string = false;
  for (std::size_t i = 0; i < json.size() && depth <= kMaxDepth; ++i) {
    const char c = json[i];
    if (c == '"') is_in_string = !is_in_string;
    if (c == '\\') ++i;
    if (!is_in_string) depth += static_cast<int>(c == '[' || c == '{') - (c == ']' || c == '}');
  }
  return depth > kMaxDepth;
}

}  // namespace

std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

BadField::BadField(std::string_view key, std::string_view wanted)
    : std::runtime_error(fmt::format("\"{}\" must be {}.", key, wanted)) {}

Fields::Fields(const Json& object) : object_(&object) {
  if (!object.is_object()) throw BadField("each entry", "an object");
}

const Json& Fields::find(const char* key) const {
  static const Json absent;
  const auto found = object_->find(key);
  return found == object_->end() ? absent : *found;
}

bool Fields::has(const char* key) const { return !find(key).is_null(); }

double Fields::number(const char* key) const {
  if (!find(key).is_number()) throw BadField(key, "a number");
  return find(key).get<double>();
}

std::int64_t Fields::whole(const char* key) const {
  const double value = number(key);
  if (std::abs(value) > 0x1p53) throw BadField(key, "a number of at most 2^53");
  return std::llround(value);
}

bool Fields::boolean(const char* key) const {
  if (!find(key).is_boolean()) throw BadField(key, "true or false");
  return find(key).get<bool>();
}

std::string Fields::text(const char* key) const {
  if (!find(key).is_string()) throw BadField(key, "a string");
  return find(key).get<std::string>();
}

Fields Fields::object(const char* key) const {
  if (!find(key).is_object()) throw BadField(key, "an object");
  return Fields(find(key));
}

const Json& Fields::list(const char* key) const {
  if (!find(key).is_array()) throw BadField(key, "a list");
  return find(key);
}

Result<Json> parse_object(std::string_view text, const char* code) {
  if (is_nested_too_deep(text)) {
    return refuse(400, code, fmt::format("The JSON is nested over {} deep.", kMaxDepth));
  }
  try {
    Json json = Json::parse(text);
    if (json.is_object()) return json;
  } catch (const Json::parse_error& error) {
    return refuse(400, code,
                  fmt::format("Send one JSON object; it breaks at byte {}.", error.byte));
  } catch (const Json::out_of_range&) {
    return refuse(400, code, "A number is too large.");
  }
  return refuse(400, code, "Send one JSON object.");
}

}  // namespace chartd
