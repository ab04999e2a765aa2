#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace chartd {

/// The bytes of one kind of value. Storing similar values together helps gzip compress them.
/// client/web/src/table/column.ts reads it.
class Column {
 public:
  /// Seven bits a byte, the lowest first. At most 2^53, the largest that JavaScript holds exactly.
  void integer(std::uint64_t value);
  /// Writes the shortest decimal within `tolerance`, with the same sign, and returns it.
  double number(double value, double tolerance = 0);
  void text(std::string_view value);

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

/// Writes times as steps from the time before. Music repeats a few steps, so each is written out
/// once, and referred to by its index from then on.
class TimeSteps {
 public:
  /// A time reads back within this many seconds.
  static constexpr double kTolerance = 1e-10;

  /// Writes the step from `from` to `to` into `column`, and returns the time that it reads back as.
  double write(Column& column, double from, double to);

  /// The values that are written out, in the order of their first use.
  const Column& literals() const { return literals_; }

 private:
  std::map<double, std::uint64_t> known_;
  std::uint64_t count_ = 0;
  Column literals_;
};

}  // namespace chartd
