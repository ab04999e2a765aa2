#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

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
  bool stops_phira = true;
};

struct InfoFile {
  InfoFormat format = InfoFormat::txt;
  std::vector<InfoField> fields;
  std::vector<InfoFault> faults;
  std::optional<Detail> encoding_hint;  ///< with no file name in its place
};

/// Takes bytes in any encoding.
InfoFile read_info_file(InfoFormat format, std::string bytes);

/// The readers behind read_info_file(), for UTF-8.
InfoFile read_info_yml(const std::string& text);
InfoFile read_info_txt(std::string_view text);
InfoFile read_info_csv(std::string_view text);

/// Every cell of a UTF-8 table, under each separator that it may have.
std::vector<std::string> csv_cells(std::string_view text);

/// The member of PackageInfo that a key sets, as info.yml spells it, for any of its spellings in
/// any letter case. Empty for an unknown key.
std::string_view canonical_info_key(std::string_view key);

/// Sets what `file` gives, over what `info` has.
void apply_info_file(const InfoFile& file, PackageInfo& info);

}  // namespace chartd
