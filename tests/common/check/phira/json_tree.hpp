#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/sample_chart.hpp"

namespace chartd::test {

/// A JSON value in which an object may have a key twice.
struct JsonTree {
  std::string key;  ///< if it is a member
  Json value;       ///< a scalar, or an empty array or object that tells the type
  std::vector<JsonTree> children;

  /// Throws if the text is not JSON.
  static JsonTree parse(const std::string& text);
  std::string text() const;

  /// The last member with this key, or null.
  const JsonTree* find(std::string_view wanted) const;
};

}  // namespace chartd::test
