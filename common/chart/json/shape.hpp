#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

#include "common/base/language.hpp"

// A small schema language, in which common/check/phira says what Phira's strict types take.

namespace chartd {

struct Shape;

enum class Presence : std::uint8_t {
  needed,
  optional,  ///< may be absent, but not null
  nullable,  ///< may be absent or null
};

struct ShapeField {
  std::string_view key;
  const Shape* shape = nullptr;
  Presence presence = Presence::needed;
};

/// The known keys of an object, in a hash table that is built at compile time.
class FieldTable {
 public:
  static constexpr std::uint8_t kUnknown = 0xFF;

  constexpr FieldTable() { slots_.fill(kUnknown); }

  /// Takes at most 32 fields, since a set of them is the bits of an integer.
  constexpr explicit FieldTable(std::span<const ShapeField> fields) : fields_(fields) {
    slots_.fill(kUnknown);
    for (std::size_t index = 0; index < fields.size(); ++index) {
      std::size_t slot = first_slot(fields[index].key);
      while (slots_[slot] != kUnknown) slot = (slot + 1) % kSlots;
      slots_[slot] = static_cast<std::uint8_t>(index);
      if (fields[index].presence == Presence::needed) needed_bits_ |= bit_of(index);
    }
  }

  static constexpr std::uint32_t bit_of(std::size_t index) { return std::uint32_t{1} << index; }

  std::span<const ShapeField> fields() const { return fields_; }
  std::uint32_t needed_bits() const { return needed_bits_; }

  /// The key's index in fields(), or kUnknown.
  [[gnu::always_inline]] std::uint8_t find(std::string_view key) const {
    if (key.empty()) return kUnknown;
    for (std::size_t slot = first_slot(key);; slot = (slot + 1) % kSlots) {
      const std::uint8_t index = slots_[slot];
      if (index == kUnknown || fields_[index].key == key) return index;
    }
  }

 private:
  static constexpr std::size_t kSlots = 128;

  static constexpr std::size_t first_slot(std::string_view key) {
    return (key.size() * 8 + static_cast<unsigned char>(key.back())) % kSlots;
  }

  std::span<const ShapeField> fields_;
  std::array<std::uint8_t, kSlots> slots_{};
  std::uint32_t needed_bits_ = 0;
};

/// What one JSON value must be. Each kind uses only the members that name it.
struct Shape {
  enum class Kind : std::uint8_t {
    anything,
    number,
    integer,  ///< written with no point and no exponent
    boolean,
    text,
    file_name,  ///< text that can be opened as it stands
    choice,
    list,
    object,
    one_of,
  };

  Kind kind = Kind::anything;
  /// Completes "Phira needs". If it is empty, the kind gives the words.
  FixedText wanted;

  /// The value of an integer, or the length of a list.
  std::int64_t lowest = 0;
  std::int64_t highest = std::numeric_limits<std::int64_t>::max();

  /// A choice is one of the names, or starts with the prefix if there is one.
  std::span<const std::string_view> names;
  std::string_view prefix;

  /// The items of a list, and the members of an object that are not among its fields. Null if
  /// they may be anything.
  const Shape* item = nullptr;
  const Shape* first_item = nullptr;  ///< in place of `item`, if given
  bool items_may_be_null = false;

  FieldTable table;  ///< of an object

  /// A one_of is a scalar of any of these, or a list. A list of objects must fit the alternative
  /// for objects; any other list, the alternative of its length.
  std::span<const Shape* const> alternatives;
};

}  // namespace chartd
