#pragma once

#include <simdjson.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "common/base/text.hpp"
#include "common/chart/json/shape.hpp"
#include "common/chart/json/shape_check.hpp"
#include "common/findings/findings.hpp"

namespace chartd {

/// One value of a JSON text that is read once, from start to end.
///
/// It uses simdjson's on-demand parser, because simdjson's tree would reserve 14 times the text's
/// size. That parser does not check what it skips, so this class skips nothing: it walks and checks
/// even the values that nobody reads. Broken JSON throws simdjson::simdjson_error, which
/// walk_json() catches.
///
/// A walk may have a ShapeCheck. Each value is then held against its shape when it is finished.
class JsonValue {
 public:
  using Type = simdjson::ondemand::json_type;

  JsonValue(simdjson::ondemand::value root, std::int64_t max_depth, ShapeCheck* shape_check)
      : value_(root),
        type_(value_.type()),
        depth_left_(max_depth),
        shape_(shape_check == nullptr ? nullptr : &shape_check->root()),
        check_(shape_check) {}

  Type type() const { return type_; }
  bool is_null() const { return type_ == Type::null; }

  /// The length of an array, from a quick pass that checks nothing.
  std::size_t count_items() { return value_.count_elements(); }

  /// Whether an array's first item is an object. It reads nothing.
  bool starts_with_object();

  /// A value is read at most once, by whichever of the next six methods fits its type.
  [[gnu::always_inline]] double number() {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the parser pads its text.
    const SmallNumber quick = small_number(take().raw_json_token().data());
    if (quick.value == kNotSmall) return any_number();
    if (!quick.has_point) integer_ = quick.value;
    return quick.value;
  }
  bool boolean() { return take().get_bool(); }
  /// Valid until the walk ends.
  std::string_view text() { return text_ = take().get_string(); }

  /// Calls `read(JsonValue&)` for each item of an array.
  template <typename Read>
  void each_item(const Read& read) {
    if (shape_ != nullptr && shape_->kind == Shape::Kind::one_of) choose_alternative();
    const bool is_checked = shape_ != nullptr && shape_->kind == Shape::Kind::list;
    const Shape* item_shape = is_checked ? shape_->item : nullptr;
    const Shape* next_shape =
        is_checked && shape_->first_item != nullptr ? shape_->first_item : item_shape;
    simdjson::ondemand::array items = enter().get_array();
    for (auto item : items) {
      JsonValue child(item.value(), *this, {}, items_read_++);
      child.shape_ = next_shape;
      next_shape = item_shape;
      read(child);
      child.finish();
    }
  }

  /// Calls `read(JsonValue&)` for each member of an object.
  template <typename Read>
  void each_member(const Read& read) {
    const bool is_checked = shape_ != nullptr && shape_->kind == Shape::Kind::object;
    simdjson::ondemand::object members = enter().get_object();
    for (simdjson::ondemand::field field : members) {
      const std::string_view key = key_of(field);
      JsonValue child(field.value(), *this, key, 0);
      if (is_checked) give_shape(child);
      read(child);
      child.finish();
    }
  }

  /// Appends the value as compact JSON, with its numbers and strings spelled as they were.
  void copy_to(std::string& json);

  /// A scalar as it is written.
  std::string_view spelling();

  const JsonValue* parent() const { return parent_; }
  std::string_view key() const { return key_; }   ///< in an object
  std::uint32_t index() const { return index_; }  ///< in an array
  std::string pointer() const;

  /// Null if the value may be anything.
  const Shape* shape() const { return shape_; }
  /// For a value that has an error, beside which a misfit would say nothing new.
  void drop_shape() { shape_ = nullptr; }

  /// What reading the value has shown.
  std::string_view text_read() const { return text_; }
  std::uint32_t items_read() const { return items_read_; }
  std::uint32_t fields_read() const { return fields_read_; }  ///< bits of its shape's FieldTable

  /// Checks the value's syntax unless it has been read, and then its shape.
  [[gnu::always_inline]] void finish() {
    if (!is_taken_) check();
    if (shape_ != nullptr && !plainly_fits()) examine();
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

  struct SmallNumber {
    int value = kNotSmall;
    bool has_point = false;
  };

  /// Most numbers of a chart are integers from 0 to 9999, often with ".0" after them. This reads
  /// them several times faster than simdjson does. It gives kNotSmall for any other text, valid or
  /// not.
  [[gnu::always_inline]] static SmallNumber small_number(const char* text) {
    constexpr int kFirstOfFourDigits = 1000;
    if (!is_digit(*text)) return {};
    int value = *text++ - '0';
    // JSON allows no digit after a leading 0.
    while (value > 0 && value < kFirstOfFourDigits && is_digit(*text))
      value = 10 * value + (*text++ - '0');
    const bool has_point = text[0] == '.' && text[1] == '0';
    if (has_point) text += 2;
    const bool has_ended = *text == ',' || *text == ']' || *text == '}' || *text == ' ' ||
                           *text == '\n' || *text == '\r';
    return {.value = has_ended ? value : kNotSmall, .has_point = has_point};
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

  [[gnu::always_inline]] void give_shape(JsonValue& member) {
    const std::uint8_t index = shape_->table.find(member.key_);
    if (index == FieldTable::kUnknown) {
      member.shape_ = shape_->item;
      return;
    }
    member.shape_ = shape_->table.fields()[index].shape;
    if ((fields_read_ & FieldTable::bit_of(index)) != 0) walk_check().report_duplicate(member);
    fields_read_ |= FieldTable::bit_of(index);
  }

  /// A quick test that nearly all values of a good chart pass. The others may fit too.
  [[gnu::always_inline]] bool plainly_fits() const {
    const Shape& shape = *shape_;
    if (shape.kind == Shape::Kind::integer)
      return integer_ != kNotSmall && integer_ >= shape.lowest && integer_ <= shape.highest;
    if (shape.kind == Shape::Kind::number) return type_ == Type::number;
    if (shape.kind == Shape::Kind::list)
      return type_ == Type::array && items_read_ >= shape.lowest && items_read_ <= shape.highest;
    return shape.kind == Shape::Kind::object && type_ == Type::object &&
           (shape.table.needed_bits() & ~fields_read_) == 0;
  }
  void examine();
  void choose_alternative();
  ShapeCheck& walk_check() const;

  simdjson::ondemand::value value_;
  Type type_;
  std::int64_t depth_left_;
  const JsonValue* parent_ = nullptr;
  std::string_view key_;
  std::uint32_t index_ = 0;
  bool is_taken_ = false;
  const Shape* shape_ = nullptr;
  ShapeCheck* check_ = nullptr;  ///< only the root has it
  std::string_view text_;
  int integer_ = kNotSmall;
  std::uint32_t items_read_ = 0;
  std::uint32_t fields_read_ = 0;
};

/// Passes the root of a UTF-8 text to `read`. If the text is not a JSON object or array, the result
/// says what is wrong and where, and `read` may have seen a part of it. Throws a Refusal if it
/// nests too deeply. The text gains spare capacity, and is otherwise unchanged.
std::optional<Detail> walk_json(std::string& text, const std::string& file, std::int64_t max_depth,
                                const std::function<void(JsonValue&)>& read,
                                ShapeCheck* check = nullptr);

}  // namespace chartd
