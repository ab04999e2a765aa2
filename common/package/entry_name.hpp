#pragma once

#include <string>
#include <string_view>

#include "common/package/archive.hpp"

namespace chartd {

/// The name of an archive's entry, in UTF-8.
struct EntryName {
  std::string name;
  std::string other_name;  ///< the other reading of bytes that are both UTF-8 and GBK, if any
};

/// `has_gbk_names` tells whether any name in the archive is not valid UTF-8.
EntryName decode_entry_name(const Archive::Entry& entry, bool has_gbk_names);

/// With forward slashes, and without empty and "." parts.
std::string clean_path(std::string_view name);

/// What the spellings of one name have in common: a clean path in lower case, with no padding.
std::string loose_name(std::string_view name);

/// Whether Windows or macOS has put the file there, as with Thumbs.db.
bool is_litter(std::string_view path);

/// Whether it is one of the copies that RPE makes every few minutes.
bool is_autosave(std::string_view path);

}  // namespace chartd
