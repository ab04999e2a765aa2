#pragma once

#include <string>
#include <string_view>

#include "common/chart/json/shape.hpp"
#include "common/findings/findings.hpp"

namespace chartd {

class JsonValue;

/// The rules under which the misfits of one file are reported.
struct ShapeRules {
  Rule missing = Rule::field_missing;
  Rule wrong_type = Rule::field_type;
  Rule duplicate = Rule::field_duplicate;
};

/// Holds a JSON text against a Shape while a reader walks it, so that the text is read only once.
/// JsonValue lets the values that plainly fit pass, and brings the few others here. Each finding
/// breaks Phira.
class ShapeCheck {
 public:
  ShapeCheck(const Shape& root, ShapeRules rules, const std::string& file, Findings& findings)
      : root_(root), rules_(rules), file_(file), findings_(findings) {}

  const Shape& root() const { return root_; }

  /// For a value that has been walked to its end.
  void examine(JsonValue& value, const Shape& shape);
  void report_duplicate(const JsonValue& member);

  /// The alternative of a one_of that a list is meant to be, before it is walked. Null if none.
  static const Shape* alternative_for(JsonValue& list, const Shape& one_of);

 private:
  template <typename Message>
  void report(Rule rule, const JsonValue& value, const Message& message);
  void report_misfit(JsonValue& value, const Shape& shape);
  void report_missing(const JsonValue& object, std::string_view key);
  void examine_null(JsonValue& value, const Shape& shape);
  void examine_file_name(JsonValue& value);
  void examine_members(const JsonValue& object, const Shape& shape);

  const Shape& root_;
  ShapeRules rules_;
  const std::string& file_;
  Findings& findings_;
};

/// Completes "Phira needs".
Text wanted_text(const Shape& shape);

}  // namespace chartd
