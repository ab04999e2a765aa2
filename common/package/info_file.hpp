#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/encoding.hpp"
#include "common/findings/findings.hpp"
#include "common/package/package_info.hpp"

namespace chartd {

enum class InfoFormat { yml, txt, csv };

struct InfoFileName {
  InfoFormat format;
  std::string_view name;
};

/// The first that gives a field wins. Phira reads only the first that exists.
inline constexpr std::array<InfoFileName, 3> kInfoFileNames{
    {{.format = InfoFormat::yml, .name = "info.yml"},
     {.format = InfoFormat::txt, .name = "info.txt"},
     {.format = InfoFormat::csv, .name = "info.csv"}}};

/// A larger info file is not read.
inline constexpr std::size_t kMaxInfoBytes = std::size_t{256} * 1024;

struct InfoField {
  std::string key;  ///< as written
  std::string value;
  std::size_t text_line = 0;
};

/// A fault of an info file. What can be read in spite of it is read.
struct InfoFault {
  Text message;
  std::size_t text_line = 0;  ///< 0 if it concerns no one line
  std::string key;            ///< as written; empty if it concerns no one value
};

/// A key of info.yml with the form of its value, which strict readers mind.
struct YamlEntry {
  enum class Form { empty, null, plain, quoted, list, nested };

  std::string key;
  Form form = Form::empty;
  std::string text;                ///< if it is plain or quoted
  std::vector<std::string> items;  ///< of a list of scalars; any other list is `nested`
  std::size_t text_line = 0;

  bool is_scalar() const { return form == Form::plain || form == Form::quoted; }
  bool is_null() const { return form == Form::empty || form == Form::null; }
};

struct InfoFile {
  InfoFormat format = InfoFormat::txt;
  std::vector<InfoField> fields;
  std::vector<InfoFault> faults;
  std::optional<Detail> encoding_hint;  ///< with no file name in its place

  std::optional<std::string> text;  ///< in UTF-8; empty if the file is too large to read
  Encoding encoding = Encoding::utf8;
  bool has_utf16_bom = false;

  /// Of info.yml only. If it is not a YAML mapping, the entries are what its single lines give.
  std::vector<YamlEntry> entries;
  std::optional<InfoFault> yaml_error;  ///< also among `faults`

  /// The last entry with exactly this key, or null.
  const YamlEntry* entry(std::string_view key) const;
};

/// Takes bytes in any encoding.
InfoFile read_info_file(InfoFormat format, std::string bytes);

/// The readers behind read_info_file(), for UTF-8.
InfoFile read_info_yml(const std::string& text);
InfoFile read_info_txt(std::string_view text);
InfoFile read_info_csv(std::string_view text);

/// Also takes the decimal comma of a European spreadsheet.
std::optional<double> parse_info_number(std::string value);

/// Takes true, yes, on and 1, and their opposites, in any letter case.
std::optional<bool> parse_info_switch(std::string_view value);

/// The member of PackageInfo that a key sets, as info.yml spells it, for any of its spellings in
/// any letter case. Empty for an unknown key.
std::string_view canonical_info_key(std::string_view key);

/// Whether the file gives a usable value for a key, as info.yml spells it.
bool gives_info_key(const InfoFile& file, std::string_view canonical_key);

/// Sets what `file` gives, over what `info` has.
void apply_info_file(const InfoFile& file, PackageInfo& info);

}  // namespace chartd
