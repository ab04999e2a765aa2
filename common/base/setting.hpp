#pragma once

#include <tl/expected.hpp>

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace chartd {

/// Binds a key of the settings file to a variable. The same setting is the flag `--the-key` and
/// the environment variable `CHARTD_THE_KEY`.
struct Setting {
  std::string key;  ///< snake_case
  std::variant<bool*, std::int64_t*, double*, std::string*, std::vector<std::string>*> target;
  std::string help;
  double min = 0;  ///< for numbers
  double max = std::numeric_limits<double>::max();

  std::string flag() const;
  std::string environment_variable() const;

  /// Takes the text of a flag or an environment variable. A list is separated by commas, and a
  /// whole number may end in KiB, MiB or GiB. The error says what the value must be.
  tl::expected<void, std::string> assign(std::string_view text) const;

  /// The value as it is written in the settings file.
  std::string json() const;
};

/// Applies a settings file: one JSON object, with comments allowed. An error starts with the line
/// number and names the key. With `skip_unknown`, keys that are not in `settings` are passed over.
tl::expected<void, std::string> apply_settings_file(std::span<const Setting> settings,
                                                    std::string_view text,
                                                    bool skip_unknown = false);

/// The line of a key in a valid settings file, if it is there.
std::optional<std::ptrdiff_t> line_of_key(std::string_view text, const std::string& key);

/// A settings file with every setting, its help and its present value.
std::string settings_file_text(std::span<const Setting> settings);

}  // namespace chartd
