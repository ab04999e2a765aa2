#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "common/base/language.hpp"
#include "common/base/setting.hpp"

namespace chartd {

/// Assigns settings from a file, the environment and flags, and remembers which were given. A later
/// source beats an earlier one. It reads on after a mistake, so that the language in which to tell
/// of the mistake is known.
class SettingReader {
 public:
  enum class UnknownKeys { refuse, skip };

  explicit SettingReader(std::vector<Setting> settings) : settings_(std::move(settings)) {}

  /// The file holds one JSON object, and may have comments. `path` is in UTF-8.
  void read_file(const std::string& path, UnknownKeys unknown_keys);

  /// Reads the setting's variable, if it is set.
  void read_variable(const Setting& setting);

  /// `name` is what the user typed, for the message.
  void read_flag(const Setting& setting, const std::string& name,
                 std::span<const std::string> values);

  /// Notes a problem, with its line if the value came from the file.
  void refuse(const SettingProblem& problem);

  const std::vector<Setting>& settings() const { return settings_; }
  bool is_given(const std::string& key) const { return given_.contains(key); }
  /// The first mistake.
  const std::optional<Text>& problem() const { return problem_; }
  /// A remark for the user that is no mistake: the file was not Unicode.
  const std::optional<Text>& hint() const { return hint_; }

 private:
  /// A line of the file; empty for another source.
  using Line = std::optional<std::ptrdiff_t>;

  void note_given(const Setting& setting, const std::string& name, Line line,
                  const Setting::Assigned& assigned);
  void note_problem(const Text& message, Line line);

  std::vector<Setting> settings_;
  std::string path_;
  std::map<std::string, Line> given_;  ///< by key
  std::optional<Text> problem_;
  std::optional<Text> hint_;
};

}  // namespace chartd
