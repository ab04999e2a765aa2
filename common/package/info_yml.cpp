#include <utf8.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "common/base/text.hpp"
#include "common/package/info_file.hpp"

namespace chartd {
namespace {

std::size_t line_of(const YAML::Mark& mark) { return std::max(mark.line, 0) + 1; }

/// yaml-cpp turns a few escapes, such as \_ and \N, into lone Latin-1 bytes.
std::string text_of(const YAML::Node& scalar) {
  constexpr char kLatin1NoBreakSpace = '\xA0';
  std::string text;
  std::string_view remaining = scalar.Scalar();
  for (std::size_t bad = utf8::find_invalid(remaining); bad != std::string_view::npos;
       bad = utf8::find_invalid(remaining)) {
    text += remaining.substr(0, bad);
    text += remaining[bad] == kLatin1NoBreakSpace ? "\u00A0" : "\uFFFD";
    remaining.remove_prefix(bad + 1);
  }
  text += remaining;
  return std::string(trim(text));
}

/// yaml-cpp gives the same node for no value and for null, so this looks into the text.
bool is_written_null(const YAML::Node& key, const YAML::Node& value, std::string_view yaml) {
  const auto offset = static_cast<std::size_t>(value.Mark().pos);
  return value.Mark().line == key.Mark().line && offset < yaml.size() &&
         (yaml[offset] == '~' || yaml[offset] == 'n' || yaml[offset] == 'N');
}

/// Aliases can repeat a long value thousands of times, so the values of one file have a limit.
void count_yaml_bytes(std::size_t more, std::size_t& size, const YAML::Node& key) {
  constexpr std::size_t kMaxValueBytes = 4 * kMaxInfoBytes;
  size += more;
  if (size > kMaxValueBytes) throw YAML::Exception(key.Mark(), "its aliases repeat too much");
}

/// Adds the size of the value to `size`.
YamlEntry entry_of(const YAML::Node& key, const YAML::Node& value, std::string_view yaml,
                   std::size_t& size) {
  using Form = YamlEntry::Form;
  YamlEntry entry{.key = text_of(key), .form = Form::nested};
  if (value.IsNull()) {
    entry.form = is_written_null(key, value, yaml) ? Form::null : Form::empty;
  } else if (value.IsScalar()) {
    // YAML's tag for a scalar whose type is left to the reader.
    entry.form = value.Tag() == "?" ? Form::plain : Form::quoted;
    entry.text = text_of(value);
    count_yaml_bytes(entry.text.size(), size, key);
  } else if (value.IsSequence()) {
    entry.form = Form::list;
    for (const auto& item : value) {
      if (item.IsSequence() || item.IsMap()) entry.form = Form::nested;
      if (item.IsScalar()) entry.items.push_back(text_of(item));
      count_yaml_bytes(1 + item.Scalar().size(), size, key);
    }
  }
  return entry;
}

/// `yaml` is the text from which `map` was read.
void add_fields(const YAML::Node& map, std::string_view yaml, std::size_t lines_before,
                InfoFile& file) {
  std::size_t size = 0;
  for (const auto& pair : map) {
    if (!pair.first.IsScalar()) continue;
    const std::string key = text_of(pair.first);
    const std::size_t line = lines_before + line_of(pair.first.Mark());
    file.entries.emplace_back(entry_of(pair.first, pair.second, yaml, size)).text_line = line;
    if (pair.second.IsScalar()) {
      file.fields.push_back({.key = key, .value = text_of(pair.second), .text_line = line});
    } else if (!pair.second.IsNull() && !canonical_info_key(key).empty()) {
      file.faults.push_back(
          {.message = say("{} is a list or a mapping, and is ignored; put its text in quotes.",
                          "{} 的值是列表或映射，已忽略；请给文本加上引号。", quote(key)),
           .text_line = line,
           .key = key});
    }
  }
}

/// One bad line should not cost the others, so each "key: value" of a broken file is read alone.
void salvage_fields(std::string_view text, InfoFile& file) {
  for (std::size_t before = 0; !text.empty(); ++before) {
    const std::string line(take_line(text));
    const InfoFile plain = read_info_txt(line);
    if (plain.fields.empty()) continue;
    // An indented line may be a part of another key's value.
    if (!is_letter(line.front()) && canonical_info_key(plain.fields.front().key).empty()) continue;
    try {
      if (const YAML::Node node = YAML::Load(line); node.IsMap()) {
        add_fields(node, line, before, file);
        continue;
      }
    } catch (const YAML::Exception&) {
      // Ignored: a line such as "name: Re: Start" is taken as it stands, below.
    }
    const InfoField& field = plain.fields.front();
    file.fields.push_back({.key = field.key, .value = field.value, .text_line = before + 1});
    file.entries.push_back({.key = field.key,
                            .form = YamlEntry::Form::quoted,
                            .text = field.value,
                            .text_line = before + 1});
  }
}

}  // namespace

InfoFile read_info_yml(const std::string& text) {
  InfoFile file;
  try {
    // yaml-cpp does not take a lone CR for a line end, as YAML does.
    const std::string yaml = with_line_feeds(text);
    const YAML::Node root = YAML::Load(yaml);
    if (root.IsMap()) add_fields(root, yaml, 0, file);
    if (root.IsMap() || root.IsNull()) return file;
    file.faults.push_back({.message = {"The file is not a list of \"key: value\" lines.",
                                       "文件不是由“key: value”行组成的。"},
                           .text_line = 1});
  } catch (const YAML::Exception& error) {
    file.faults.push_back({.message = say("The file is not valid YAML: {}.",
                                          "文件不是合法的 YAML：{}。", printable(error.msg)),
                           .text_line = line_of(error.mark)});
  }
  file.yaml_error = file.faults.back();
  salvage_fields(text, file);
  return file;
}

}  // namespace chartd
