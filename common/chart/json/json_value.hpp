#pragma once

#include <simdjson.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "common/base/text.hpp"
#include "common/findings/findings.hpp"

namespace chartd {

/// One value of a JSON text that is read once, from start to end.
///
/// It uses simdjson's on-demand parser, because simdjson's tree would reserve 14 times the text's
/// size. That parser does not check what it skips, so this class skips nothing: it walks and checks
/// even the values that nobody reads. Broken JSON throws simdjson::simdjson_error, which
/// walk_json() catches.
class JsonValue {
 public:
  using Type = simdjson::ondemand::json_type;

  JsonValue(simdjson::ondemand::value root, std::int64_t max_depth)
      : value_(root), type_(value_.type()), depth_left_(max_depth) {}

  Type type() const { return type_; }
  bool is_null() const { return type_ == Type::null; }

  /// The length of an array, from a quick pass that checks nothing.
  std::size_t count_items() { return value_.count_elements(); }

  /// A value is read at most once, by whichever of the next six methods fits its type.
  [[gnu::always_inline]] double number() {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the parser pads its text.
    const int integer = small_integer(take().raw_json_token().data());
    return integer != kNotSmall ? integer : any_number();
  }
  bool boolean() { return take().get_bool(); }
  /// Valid until the walk ends.
  std::string_view text() { return take().get_string(); }

  /// Calls `read(JsonValue&)` for each item of an array.
  template <typename Read>
  void each_item(const Read& read) {
    std::uint32_t index = 0;
    simdjson::ondemand::array items = enter().get_array();
    for (auto item : items) {
      JsonValue child(item.value(), *this, {}, index++);
      read(child);
      child.finish();
    }
  }

  /// Calls `read(JsonValue&)` for each member of an object.
  template <typename Read>
  void each_member(const Read& read) {
    simdjson::ondemand::object members = enter().get_object();
    for (simdjson::ondemand::field field : members) {
      const std::string_view key = key_of(field);
      JsonValue child(field.value(), *this, key, 0);
      read(child);
      child.finish();
    }
  }

  /// Appends the value as compact JSON, with its numbers and strings spelled as they were.
  void copy_to(std::string& json);

  /// A scalar as it is written.
  std::string_view spelling();

  /// Whether a number is written with no point and no exponent.
  bool is_spelled_as_integer() {
    const char* letter = value_.raw_json_token().data() + 1;
    while (is_digit(*letter)) ++letter;
    return *letter != '.' && *letter != 'e' && *letter != 'E';
  }

  const JsonValue* parent() const { return parent_; }
  std::string_view key() const { return key_; }   ///< in an object
  std::uint32_t index() const { return index_; }  ///< in an array
  std::string pointer() const;

  /// Checks the value, unless it has been read.
  void finish() {
    if (!is_taken_) check();
  }

 private:
  [[gnu::always_inline]] JsonValue(simdjson::ondemand::value value, const JsonValue& parent,
                                   std::string_view key, std::uint32_t index)
      : value_(value),
        type_(value_.type()),
        depth_left_(parent.depth_left_ - 1),
        parent_(&parent),
        key_(key),
        index_(index) {}

  static constexpr int kNotSmall = -1;

  /// Most numbers of a chart are integers from 0 to 9999, and this reads them several times faster
  /// than simdjson does. It gives kNotSmall for any other text, valid or not.
  static int small_integer(const char* text) {
    constexpr int kFirstOfFourDigits = 1000;
    if (!is_digit(*text)) return kNotSmall;
    int value = *text++ - '0';
    // JSON allows no digit after a leading 0.
    while (value > 0 && value < kFirstOfFourDigits && is_digit(*text))
      value = 10 * value + (*text++ - '0');
    const bool has_ended = *text == ',' || *text == ']' || *text == '}' || *text == ' ' ||
                           *text == '\n' || *text == '\r';
    return has_ended ? value : kNotSmall;
  }
  double any_number();

  /// Keys seldom have escapes, and so need no copy.
  static std::string_view key_of(simdjson::ondemand::field& field) {
    const char* start = field.key().raw();
    const char* end = start;
    while (*end != '"' && *end != '\\') ++end;
    return *end == '"' ? std::string_view(start, end) : field.unescaped_key().value();
  }

  simdjson::ondemand::value& take() {
    is_taken_ = true;
    return value_;
  }
  simdjson::ondemand::value& enter() {
    if (depth_left_ <= 0) throw simdjson::simdjson_error(simdjson::DEPTH_ERROR);
    return take();
  }
  void check();

  simdjson::ondemand::value value_;
  Type type_;
  std::int64_t depth_left_;
  const JsonValue* parent_ = nullptr;
  std::string_view key_;
  std::uint32_t index_ = 0;
  bool is_taken_ = false;
};

/// Passes the root of a UTF-8 text to `read`. If the text is not a JSON object or array, the result
/// says what is wrong and where, and `read` may have seen a part of it. Throws a Refusal if it
/// nests too deeply. The text gains spare capacity, and is otherwise unchanged.
std::optional<Detail> walk_json(std::string& text, const std::string& file, std::int64_t max_depth,
                                const std::function<void(JsonValue&)>& read);

}  // namespace chartd
