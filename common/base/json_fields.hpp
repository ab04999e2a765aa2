#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "common/protocol/api_error.hpp"

namespace chartd {

using Json = nlohmann::json;

/// One line of valid UTF-8, whatever bytes the strings hold.
std::string dump(const Json& json);

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

/// Thrown by Fields, and turned into a refusal by decode_fields().
struct BadField : std::runtime_error {
  BadField(std::string_view key, std::string_view wanted);
};

/// Typed reads of one JSON object. A null counts as absent.
class Fields {
 public:
  explicit Fields(const Json& object);

  bool has(const char* key) const;
  /// Tells a null from an absent key.
  bool mentions(const char* key) const { return object_->contains(key); }

  double number(const char* key) const;
  /// Rounds a fraction, as JavaScript clients send them. At most 2^53 in size.
  std::int64_t whole(const char* key) const;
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
Result<Json> parse_object(std::string_view text, const char* code);

/// Parses `text` and hands its fields to `read`. A fault becomes a 400 with the given code.
template <typename Read>
auto decode_fields(std::string_view text, const char* code, Read read)
    -> Result<decltype(read(std::declval<Fields>()))> {
  const Result<Json> json = parse_object(text, code);
  if (!json) return tl::unexpected(json.error());
  try {
    return read(Fields(*json));
  } catch (const BadField& fault) {
    return refuse(400, code, fault.what());
  }
}

}  // namespace chartd
