#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string_view>
#include <tuple>
#include <type_traits>

namespace chartd::diff {

/// A quick hash of values, in their order. It is for matching parts of charts, and is never stored
/// but in the cache. Its bits are well mixed, so a sum of hashes can stand for a set.
class ContentHash {
 public:
  template <typename Value>
  void add(const Value& value) {
    if constexpr (std::is_floating_point_v<Value>) {
      mix(value == 0 ? 0 : std::bit_cast<std::uint64_t>(static_cast<double>(value)));  // −0 is 0
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      mix(static_cast<std::uint64_t>(value));
    } else if constexpr (std::ranges::sized_range<Value>) {
      add(std::ranges::size(value));
      for (const auto& item : value) add(item);
    } else if constexpr (requires { value.has_value(); }) {
      add(value.has_value());
      if (value) add(*value);
    } else {
      std::apply([this](const auto&... members) { (this->add(members), ...); }, value);
    }
  }

  std::uint64_t value() const { return state_; }

 private:
  /// SplitMix64's step.
  void mix(std::uint64_t bits) {
    state_ = (state_ ^ bits) + 0x9E3779B97F4A7C15;
    state_ = (state_ ^ (state_ >> 30)) * 0xBF58476D1CE4E5B9;
    state_ = (state_ ^ (state_ >> 27)) * 0x94D049BB133111EB;
    state_ ^= state_ >> 31;
  }

  std::uint64_t state_ = 0;
};

/// Takes numbers, texts, and lists, optionals and tuples of those.
template <typename... Values>
std::uint64_t hash_of(const Values&... values) {
  ContentHash hash;
  (hash.add(values), ...);
  return hash.value();
}

}  // namespace chartd::diff
