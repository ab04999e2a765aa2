#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/chart/chart_reader.hpp"
#include "common/chart/json/json_value.hpp"
#include "common/chart/json/json_words.hpp"
#include "common/chart/timing.hpp"

namespace chartd {

/// Reads the fields of a JSON chart as people and programs write them, and reports what is wrong.
/// A null is a missing field: the result is empty. A meaningless value is an error, and reads as 0.
class FieldReader {
 public:
  explicit FieldReader(ChartReading& reading) : reading_(reading) {}

  ChartReading& reading() { return reading_; }

  /// Walks a chart's root object. False, with an error, if the text is not one. If a shape is
  /// given, the text is held against it on the way.
  bool read_root(std::string& text, const Shape* shape,
                 const std::function<void(JsonValue&)>& read);

  [[gnu::always_inline]] std::optional<double> number(JsonValue& value) {
    if (value.type() != JsonValue::Type::number)
      return number_of_other_type(value, /*is_integer=*/false);
    const auto number = in_float_range(value.number());
    return number ? number : too_large(value);
  }

  /// For a field that RPE writes as an integer, so that a boolean means 0 or 1. A fraction is kept.
  [[gnu::always_inline]] std::optional<double> integer(JsonValue& value) {
    if (value.type() != JsonValue::Type::number)
      return number_of_other_type(value, /*is_integer=*/true);
    return number(value);
  }

  /// A number reads as its digits, and any other type as empty text.
  std::optional<std::string> text(JsonValue& value);

  /// Whether the value is a list, or an object. Anything else but null is an error.
  bool is_list(JsonValue& value) { return has_type(value, JsonValue::Type::array); }
  bool is_object(JsonValue& value) { return has_type(value, JsonValue::Type::object); }

  /// Counts a list against a limit before any of it is stored, and reserves exactly that many.
  /// A list that grew by doubling would not fit in memory beside the largest text.
  template <typename Value>
  void reserve_items(JsonValue& list, std::vector<Value>& items) {
    const std::size_t count = list.count_items();
    count_against_limit<Value>(count);
    items.reserve(count);
  }

  /// Calls `read` for each item of a list, which adds to `items`, and counts them against a limit.
  /// Counting first walks the list twice, so that is done only where memory could run short.
  template <typename Value, typename Read>
  void read_items(JsonValue& list, std::vector<Value>& items, const Read& read) {
    if (is_large_text_) reserve_items(list, items);
    list.each_item(read);
    if (is_large_text_) return;
    count_against_limit<Value>(list.items_read());
    items.shrink_to_fit();
  }

  /// The error for an object that lacks a needed member.
  void require(bool is_there, JsonValue& object, std::string_view key) {
    if (!is_there) report_missing(object, key);
  }

  /// Saves a member in ChartReading::unknown_keys, if that is wanted.
  void keep_unknown(JsonValue& member) {
    if (reading_.unknown_keys != nullptr) save(member);
  }

  /// `message` gives the Text, and is called only if the finding is kept.
  template <typename Message>
  void report(Rule rule, JsonValue& value, const Message& message) {
    if (info_of(rule).severity == Severity::error) value.drop_shape();
    if (rule == Rule::chart_structure) {
      ++errors_;
      if (is_in_dispensable_field_) rule = Rule::field_type;
    }
    reading_.findings.add_lazily(rule, reading_.breaks(rule), [&] {
      return Detail{.message = message(), .place = place_of(value, reading_.file)};
    });
  }

  /// Runs `read` on a field without which the chart still has a meaning, so that an error in it is
  /// only a warning. False if there was one.
  template <typename Read>
  bool read_dispensable(const Read& read) {
    const std::size_t errors_before = errors_;
    is_in_dispensable_field_ = true;
    read();
    is_in_dispensable_field_ = false;
    return std::exchange(errors_, errors_before) == errors_before;
  }

  /// Spans the reading of one note or event, whose fields come in any order.
  class Item {
   public:
    Item(FieldReader& fields, JsonValue& value)
        : fields_(fields),
          value_(value),
          errors_(fields.errors_),
          findings_(fields.reading_.findings.kept().size()) {}

    /// Gives the item's findings its beat. False if it has errors, and must be left out.
    bool close(std::optional<double> beat) {
      value_.finish();
      Findings& findings = fields_.reading_.findings;
      for (auto i = findings_; i < findings.kept().size(); ++i) findings.place_of(i).beat = beat;
      return fields_.errors_ == errors_;
    }

   private:
    FieldReader& fields_;
    JsonValue& value_;
    std::size_t errors_;
    std::size_t findings_;
  };

 private:
  template <typename Value>
  void count_against_limit(std::size_t count) {
    if constexpr (std::is_same_v<Value, Note>) {
      reading_.count_notes(count);
    } else {
      reading_.count_events(count);
    }
  }

  bool has_type(JsonValue& value, JsonValue::Type type) {
    if (value.type() != type && !value.is_null()) wrong_container(value, type);
    return value.type() == type;
  }

  std::optional<double> number_of_other_type(JsonValue& value, bool is_integer);
  double too_large(JsonValue& value);
  void wrong_container(JsonValue& value, JsonValue::Type wanted);
  void report_missing(JsonValue& object, std::string_view key);
  void save(JsonValue& member);

  ChartReading& reading_;
  std::size_t errors_ = 0;
  bool is_in_dispensable_field_ = false;
  bool is_large_text_ = false;
};

/// The message of note-type.
Text unknown_note_type(double number);

/// The nearest int.
inline int to_int(double number) {
  return static_cast<int>(std::lrint(std::clamp<double>(number, INT32_MIN, INT32_MAX)));
}

}  // namespace chartd
