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

void add_fields(const YAML::Node& map, std::size_t lines_before, InfoFile& file) {
  for (const auto& pair : map) {
    if (!pair.first.IsScalar()) continue;
    const std::string key = text_of(pair.first);
    const std::size_t line = lines_before + line_of(pair.first.Mark());
    if (pair.second.IsScalar()) {
      file.fields.push_back({.key = key, .value = text_of(pair.second), .text_line = line});
    } else if (!pair.second.IsNull() && !canonical_info_key(key).empty()) {
      file.faults.push_back(
          {.message = say("{} is a list or a mapping, and is ignored; put its text in quotes.",
                          "{} 的值是列表或映射，已忽略；请给文本加上引号。", quote(key)),
           .text_line = line});
    }
  }
}

/// One bad line should not cost the others, so each "key: value" of a broken file is read alone.
void salvage_fields(std::string_view text, InfoFile& file) {
  for (std::size_t before = 0; !text.empty(); ++before) {
    const std::string line(take_line(text));
    const InfoFile plain = read_info_txt(line);
    if (plain.fields.empty() || canonical_info_key(plain.fields[0].key).empty()) continue;
    try {
      if (const YAML::Node node = YAML::Load(line); node.IsMap()) {
        add_fields(node, before, file);
        continue;
      }
    } catch (const YAML::Exception&) {
      // Ignored: a line such as "name: Re: Start" is taken as it stands, below.
    }
    file.fields.push_back(
        {.key = plain.fields[0].key, .value = plain.fields[0].value, .text_line = before + 1});
  }
}

}  // namespace

InfoFile read_info_yml(const std::string& text) {
  InfoFile file;
  try {
    // yaml-cpp does not take a lone CR for a line end, as YAML does.
    const YAML::Node root = YAML::Load(with_line_feeds(text));
    if (root.IsMap()) add_fields(root, 0, file);
    if (root.IsMap() || root.IsNull()) return file;
    file.faults.push_back({.message = {"The file is not a list of \"key: value\" lines.",
                                       "文件不是由“key: value”行组成的。"},
                           .text_line = 1});
  } catch (const YAML::Exception& error) {
    file.faults.push_back({.message = say("The file is not valid YAML: {}.",
                                          "文件不是合法的 YAML：{}。", printable(error.msg)),
                           .text_line = line_of(error.mark)});
  }
  salvage_fields(text, file);
  return file;
}

}  // namespace chartd
