#pragma once

#include <nlohmann/json_fwd.hpp>
#include <tl/expected.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/base/language.hpp"

namespace chartd {

/// Numbers are read as doubles, which hold every integer up to this.
inline constexpr double kLargestSettingNumber = 9e15;

/// A day.
inline constexpr double kLongestTimeoutSeconds = 86'400;

/// Binds a key of the settings file to a variable. The same setting is the flag `--the-key` and
/// the environment variable `CHARTD_THE_KEY`.
struct Setting {
  enum class Kind { plain, byte_count, path };
  /// An error goes on from the setting's name: "must be ...".
  using Assigned = tl::expected<void, Text>;

  std::string key;  ///< snake_case
  std::variant<bool*, std::int64_t*, double*, std::string*, std::vector<std::string>*> target;
  FixedText help;
  Kind kind = Kind::plain;
  double min = 0;  ///< for numbers
  double max = kLargestSettingNumber;

  std::string flag() const;
  std::string environment_variable() const;

  bool is_switch() const { return std::holds_alternative<bool*>(target); }
  bool is_number() const;

  /// Takes the text of an environment variable. A list is separated by commas, and a number may
  /// end in KiB, MiB or GiB.
  Assigned assign(std::string_view text) const;

  /// Takes the values of a flag that was given once or more. A list gets them all, and any other
  /// setting the last. A path is never split, since its name may hold a comma.
  Assigned assign_flag(std::span<const std::string> values) const;

  /// Takes a value of the settings file.
  Assigned assign_json(const nlohmann::json& value) const;

  /// The value as it is written in the settings file.
  std::string json() const;
};

/// A value that has the right type, but will not do.
struct SettingProblem {
  std::string key;
  Text message;  ///< it names the key too
};

/// Reads "true", "yes", "on" and "1", and their opposites.
std::optional<bool> parse_switch(std::string_view text);

/// The language that `tag` names. If it names none, the system's, and failing that English.
Language language_or_system(std::string_view tag);

/// A settings file with every setting, its help and its present value.
std::string settings_file_text(std::span<const Setting> settings,
                               Language language = Language::english);

}  // namespace chartd
