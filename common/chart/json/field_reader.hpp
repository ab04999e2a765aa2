#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/chart/chart_reader.hpp"
#include "common/chart/json/json_value.hpp"
#include "common/chart/timing.hpp"

namespace chartd {

/// The values that Phira's type for an integer field holds.
struct IntegerRange {
  double lowest;
  double highest;
};

inline constexpr IntegerRange kByteRange{.lowest = 0, .highest = 255};
inline constexpr IntegerRange kInt32Range{.lowest = -2147483648.0, .highest = 2147483647};
inline constexpr IntegerRange kUint32Range{.lowest = 0, .highest = 4294967295};
inline constexpr IntegerRange kAnyInteger{.lowest = -HUGE_VAL, .highest = HUGE_VAL};

/// Reads the fields of a JSON chart as people and programs write them, and reports what is wrong.
/// A null is a missing field: the result is empty. A meaningless value is an error, and reads as 0.
class FieldReader {
 public:
  explicit FieldReader(ChartReading& reading) : reading_(reading) {}

  ChartReading& reading() { return reading_; }

  /// Walks a chart's root object. False, with an error, if the text is not one.
  bool read_root(std::string& text, const std::function<void(JsonValue&)>& read);

  [[gnu::always_inline]] std::optional<double> number(JsonValue& value) {
    if (value.type() != JsonValue::Type::number)
      return number_of_other_type(value, /*is_integer=*/false);
    const auto number = in_float_range(value.number());
    return number ? number : too_large(value);
  }

  /// For a field that RPE writes as an integer. A fraction is kept.
  [[gnu::always_inline]] std::optional<double> integer(JsonValue& value,
                                                       IntegerRange range = kInt32Range) {
    if (value.type() != JsonValue::Type::number)
      return number_of_other_type(value, /*is_integer=*/true);
    const bool is_integer = value.is_spelled_as_integer();
    const double number = *this->number(value);
    if (!is_integer || number < range.lowest || number > range.highest)
      report_bad_integer(value, range);
    return number;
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
    if constexpr (std::is_same_v<Value, Note>) {
      reading_.count_notes(count);
    } else {
      reading_.count_events(count);
    }
    items.reserve(count);
  }

  /// The error for an object that report_missing a needed member.
  void require(bool is_there, const JsonValue& object, std::string_view key) {
    if (!is_there) report_missing(object, key);
  }

  /// Saves a member in ChartReading::unknown_keys, if that is wanted.
  void keep_unknown(JsonValue& member) {
    if (reading_.unknown_keys != nullptr) save(member);
  }

  /// `message` gives the Text, and is called only if the finding is kept.
  template <typename Message>
  void report(Rule rule, Breaks breaks, const JsonValue& value, const Message& message) {
    if (rule == Rule::chart_structure) ++errors_;
    reading_.findings.add_lazily(
        rule, breaks, [&] { return Detail{.message = message(), .place = place_of(value)}; });
  }

  /// Spans the reading of one note or event, whose fields come in any order.
  class Item {
   public:
    explicit Item(FieldReader& fields)
        : fields_(fields),
          errors_(fields.errors_),
          findings_(fields.reading_.findings.kept().size()) {}

    /// Gives the item's findings its beat. False if it has errors, and must be left out.
    bool close(std::optional<double> beat) {
      Findings& findings = fields_.reading_.findings;
      for (auto i = findings_; i < findings.kept().size(); ++i) findings.place_of(i).beat = beat;
      return fields_.errors_ == errors_;
    }

   private:
    FieldReader& fields_;
    std::size_t errors_;
    std::size_t findings_;
  };

  /// How messages call a value: "startTime", or "startTime[2]".
  static std::string name_of(const JsonValue& value);
  /// How messages show a value.
  static Text shown(JsonValue& value);

 private:
  bool has_type(JsonValue& value, JsonValue::Type type) {
    if (value.type() != type && !value.is_null()) wrong_container(value, type);
    return value.type() == type;
  }

  Place place_of(const JsonValue& value) const;
  std::optional<double> number_of_other_type(JsonValue& value, bool is_integer);
  double too_large(JsonValue& value);
  void report_bad_integer(JsonValue& value, IntegerRange range);
  void wrong_container(JsonValue& value, JsonValue::Type wanted);
  void report_missing(const JsonValue& object, std::string_view key);
  void save(JsonValue& member);

  ChartReading& reading_;
  std::size_t errors_ = 0;
};

/// The message of note-type.
Text unknown_note_type(double number);

/// The nearest int.
inline int to_int(double number) {
  return static_cast<int>(std::lrint(std::clamp(number, kInt32Range.lowest, kInt32Range.highest)));
}

}  // namespace chartd
