#include "common/base/encoding.hpp"

#include <iconv.h>
#include <simdjson.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>

#include "common/base/text.hpp"

namespace chartd {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kBom = "\xEF\xBB\xBF";

/// With `may_be_cut`, half a character at the end is dropped.
std::optional<std::string> converted(std::string_view bytes, const char* from, bool may_be_cut) {
  iconv_t opened = iconv_open("UTF-8", from);
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string text;
  std::array<char, 16384> buffer{};
  char* in = const_cast<char*>(bytes.data());
  for (std::size_t in_left = bytes.size(); in_left > 0;) {
    char* out = buffer.data();
    std::size_t out_left = buffer.size();
    const bool failed = iconv(converter.get(), &in, &in_left, &out, &out_left) == SIZE_MAX;
    const int error = failed ? errno : 0;
    text.append(buffer.data(), out);
    if (error == EINVAL && may_be_cut) break;
    if (failed && error != E2BIG) return std::nullopt;
  }
  return text;
}

/// iconv's name for UTF-16 or UTF-32, told by the BOM or by the NULs of two ASCII characters.
const char* wide_encoding_of(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  if (bytes.size() < 4) return nullptr;
  if (bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0) return "UTF-16LE";
  if (bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0 && bytes[3] != 0) return "UTF-16BE";
  return nullptr;
}

std::string with_replacements(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const std::size_t size = utf8_character_size(bytes);
    text += size == 0 ? "\uFFFD" : bytes.substr(0, size);
    bytes.remove_prefix(size == 0 ? 1 : size);
  }
  return text;
}

}  // namespace

std::string_view to_string(Encoding encoding) {
  switch (encoding) {
    case Encoding::utf8: return "UTF-8";
    case Encoding::utf8_with_bom: return "UTF-8 BOM";
    case Encoding::utf16: return "UTF-16";
    case Encoding::utf32: return "UTF-32";
    case Encoding::gbk: return "GBK";
    case Encoding::unknown: break;
  }
  return "?";
}

bool is_utf8(std::string_view bytes) { return simdjson::validate_utf8(bytes.data(), bytes.size()); }

std::optional<std::string> gbk_to_utf8(std::string_view bytes) {
  return converted(bytes, "GB18030", false);
}

Encoding convert_to_utf8(std::string& text) {
  Encoding encoding = Encoding::utf8;
  const char* wide = wide_encoding_of(text);
  if (wide == nullptr && is_utf8(text)) {
    if (text.starts_with(kBom)) encoding = Encoding::utf8_with_bom;
  } else if (auto utf8 = wide != nullptr          ? converted(text, wide, true)
                         : text.starts_with(kBom) ? std::nullopt
                                                  : gbk_to_utf8(text)) {
    text = std::move(*utf8);
    encoding = wide == nullptr                                ? Encoding::gbk
               : std::string_view(wide).starts_with("UTF-16") ? Encoding::utf16
                                                              : Encoding::utf32;
  } else {
    text = with_replacements(text);
    encoding = Encoding::unknown;
  }
  std::size_t marks = 0;
  while (std::string_view(text).substr(marks).starts_with(kBom)) marks += kBom.size();
  text.erase(0, marks);
  return encoding;
}

}  // namespace chartd
