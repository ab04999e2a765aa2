#pragma once

#include <nlohmann/json.hpp>
#include <tl/expected.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/user_error.hpp"

namespace chartd {

using Json = nlohmann::json;
/// Keeps its keys in the order in which they were added, for output that people read too.
using OrderedJson = nlohmann::ordered_json;

/// One line of valid UTF-8, whatever bytes the strings hold.
std::string dump(const Json& json);
std::string dump_ordered(const OrderedJson& json);

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

/// Thrown by Fields, and caught by decode_fields(). `wanted` completes "KEY must be".
struct BadField : UserError {
  BadField(std::string_view key, const Text& wanted);
};

/// Typed reads of one JSON object. A null counts as absent.
class Fields {
 public:
  explicit Fields(const Json& object);

  bool has(const char* key) const;
  /// Tells a null from an absent key.
  bool mentions(const char* key) const { return object_->contains(key); }
  std::vector<std::string> keys() const;

  double number(const char* key) const;
  /// Rounds a fraction, as JavaScript clients send them. At most 2^53 in size.
  std::int64_t integer(const char* key) const;
  /// An integer that is not negative.
  std::size_t count(const char* key) const;
  bool boolean(const char* key) const;
  std::string text(const char* key) const;
  Fields object(const char* key) const;
  const Json& list(const char* key) const;

  /// For example `optional("rate", &Fields::number)`.
  template <typename Value>
  std::optional<Value> optional(const char* key, Value (Fields::*read)(const char*) const) const {
    return has(key) ? std::optional((this->*read)(key)) : std::nullopt;
  }

 private:
  const Json& find(const char* key) const;

  const Json* object_;
};

/// Refuses broken JSON, deep nesting and anything but an object.
tl::expected<Json, Text> parse_object(std::string_view text);

/// Parses `text` and hands its fields to `read`. The error names the field that is wrong.
template <typename Read>
auto decode_fields(std::string_view text, Read read)
    -> tl::expected<decltype(read(std::declval<Fields>())), Text> {
  const tl::expected<Json, Text> json = parse_object(text);
  if (!json) return tl::unexpected(json.error());
  try {
    return read(Fields(*json));
  } catch (const BadField& fault) {
    return tl::unexpected(fault.message());
  }
}

}  // namespace chartd
