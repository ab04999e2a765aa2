#include "common/base/setting_reader.hpp"

#include <nlohmann/json.hpp>
#include <tl/expected.hpp>

#include <algorithm>
#include <sstream>
#include <string_view>

#include "common/base/encoding.hpp"
#include "common/base/text.hpp"
#include "common/base/user_error.hpp"
#include "common/os/file.hpp"
#include "common/os/machine.hpp"
#include "common/os/path.hpp"

namespace chartd {
namespace {

struct SettingsDocument {
  nlohmann::json root;
  std::map<std::string, std::ptrdiff_t> key_lines;
};

struct SettingsSyntaxError {
  std::ptrdiff_t line = 1;
  Text message;
};

std::ptrdiff_t line_at(std::string_view text, std::size_t offset) {
  return 1 + std::ranges::count(text.substr(0, offset), '\n');
}

/// `offset` is that of the character at which the parser gave up.
Text syntax_message(std::string_view text, std::size_t offset, std::string_view what) {
  if (text.substr(0, offset).ends_with('\\')) {
    return {R"(a backslash must be written twice, as in "D:\\RPE")",
            R"(反斜杠必须写两次，例如 "D:\\RPE")"};
  }
  // The parser's message starts with its own code and position.
  constexpr std::string_view kEndOfPosition = ": ";
  what.remove_prefix(what.find(kEndOfPosition) + kEndOfPosition.size());
  return say("{}", "JSON 语法错误（{}）", what);
}

tl::expected<SettingsDocument, SettingsSyntaxError> parse_settings(const std::string& text) {
  using nlohmann::json;
  const auto failure = [](std::ptrdiff_t line, Text message) {
    return tl::unexpected(SettingsSyntaxError{.line = line, .message = std::move(message)});
  };
  // The parser reads the stream as it goes, so its position at a key gives that key's line.
  std::istringstream stream(text);
  const auto last_line_read = [&] {
    return line_at(text, static_cast<std::size_t>(stream.tellg()) - 1);
  };
  SettingsDocument document;
  const auto note_line = [&](int depth, json::parse_event_t event, json& key) {
    if (depth == 1 && event == json::parse_event_t::key) {
      document.key_lines[key.get<std::string>()] = last_line_read();
    }
    return true;
  };
  try {
    document.root =
        json::parse(stream, note_line, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const json::parse_error& error) {
    const std::size_t offset = error.byte - 1;
    return failure(line_at(text, offset), syntax_message(text, offset, error.what()));
  } catch (const json::out_of_range&) {
    return failure(last_line_read(), {"a number is too large", "数字过大"});
  }
  if (!document.root.is_object()) {
    return failure(1, {"the settings must be one { } object", "设置必须是一个 { } 对象"});
  }
  return document;
}

}  // namespace

void SettingReader::read_file(const std::string& path, UnknownKeys unknown_keys) {
  path_ = path;
  DecodedText decoded;
  try {
    decoded = decode_text(os::read_file(os::path_from_utf8(path)));
  } catch (const os::FileError& error) {
    return note_problem(describe(error), std::nullopt);
  }
  if (decoded.encoding == Encoding::gbk) {
    hint_ = say("{} is not UTF-8, so it is read as GBK", "{} 不是 UTF-8，已按 GBK 读取", path);
  }
  const auto document = parse_settings(decoded.text);
  if (!document) return note_problem(document.error().message, document.error().line);
  for (const auto& [key, value] : document->root.items()) {
    const std::ptrdiff_t line = document->key_lines.at(key);
    const auto setting = std::ranges::find(settings_, key, &Setting::key);
    // A stray byte does no harm in a comment, but in a value it would name the wrong thing.
    if (decoded.encoding == Encoding::unknown && value.dump().find("\uFFFD") != std::string::npos) {
      note_problem({"the file must be saved as UTF-8", "文件必须以 UTF-8 保存"}, line);
    } else if (setting != settings_.end()) {
      note_given(*setting, quote(key), line, setting->assign_json(value));
    } else if (unknown_keys == UnknownKeys::refuse) {
      note_problem(say("{} is not a setting", "{} 不是设置项", quote(key)), line);
    }
  }
}

void SettingReader::read_variable(const Setting& setting) {
  const std::string name = setting.environment_variable();
  if (const auto value = os::environment(name)) {
    note_given(setting, name, std::nullopt, setting.assign(*value));
  }
}

void SettingReader::read_flag(const Setting& setting, const std::string& name,
                              std::span<const std::string> values) {
  note_given(setting, name, std::nullopt, setting.assign_flag(values));
}

void SettingReader::refuse(const SettingProblem& problem) {
  note_problem(problem.message, is_given(problem.key) ? given_.at(problem.key) : std::nullopt);
}

void SettingReader::note_given(const Setting& setting, const std::string& name, Line line,
                               const Setting::Assigned& assigned) {
  given_[setting.key] = line;
  if (!assigned) note_problem(say("{} {}", "{} {}", name, assigned.error()), line);
}

void SettingReader::note_problem(const Text& message, Line line) {
  if (problem_) return;
  problem_ = line ? say("{}, line {}: {}", "{} 第 {} 行：{}", path_, *line, message) : message;
}

}  // namespace chartd
