#include "common/base/encoding.hpp"

#include <simdjson.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "common/base/byte_stream.hpp"
#include "common/base/text.hpp"
#include "common/os/code_page.hpp"

namespace chartd {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kUtf8Bom = "\xEF\xBB\xBF";

/// UTF-16 or UTF-32, in one byte order.
struct WideEncoding {
  std::string_view bom;
  Encoding encoding;
  bool is_big_endian;
};

constexpr WideEncoding kUtf32Little{
    .bom = "\xFF\xFE\0\0"sv, .encoding = Encoding::utf32, .is_big_endian = false};
constexpr WideEncoding kUtf32Big{
    .bom = "\0\0\xFE\xFF"sv, .encoding = Encoding::utf32, .is_big_endian = true};
constexpr WideEncoding kUtf16Little{
    .bom = "\xFF\xFE", .encoding = Encoding::utf16, .is_big_endian = false};
constexpr WideEncoding kUtf16Big{
    .bom = "\xFE\xFF", .encoding = Encoding::utf16, .is_big_endian = true};

std::optional<WideEncoding> wide_encoding_of(std::string_view bytes) {
  // UTF-32 comes first, since its little-endian BOM starts with that of UTF-16.
  for (const WideEncoding& wide : {kUtf32Little, kUtf32Big, kUtf16Little, kUtf16Big}) {
    if (bytes.starts_with(wide.bom)) return wide;
  }
  // The NULs of two ASCII characters in UTF-16 count as a BOM, since no other text starts so.
  constexpr std::size_t kTwoCharacterBytes = 4;
  if (bytes.size() < kTwoCharacterBytes) return std::nullopt;
  if (bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0) return kUtf16Little;
  if (bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0 && bytes[3] != 0) return kUtf16Big;
  return std::nullopt;
}

template <typename Unit>
std::basic_string<Unit> code_units(std::string_view bytes, bool is_big_endian) {
  std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
  for (std::size_t index = 0; index < units.size(); ++index) {
    const std::size_t offset = index * sizeof(Unit);
    units[index] = static_cast<Unit>(is_big_endian ? big_endian(bytes, offset, sizeof(Unit))
                                                   : little_endian(bytes, offset, sizeof(Unit)));
  }
  return units;
}

/// Half a character at the end is dropped, since the bytes may be only the head of a file.
std::optional<std::string> utf8_from_wide(std::string_view bytes, const WideEncoding& wide) try {
  if (wide.encoding == Encoding::utf32) {
    return utf8::utf32to8(code_units<char32_t>(bytes, wide.is_big_endian));
  }
  constexpr char16_t kFirstLeadSurrogate = 0xD800;
  constexpr char16_t kLastLeadSurrogate = 0xDBFF;
  std::u16string units = code_units<char16_t>(bytes, wide.is_big_endian);
  if (units.back() >= kFirstLeadSurrogate && units.back() <= kLastLeadSurrogate) units.pop_back();
  return utf8::utf16to8(units);
} catch (const utf8::exception&) {
  return std::nullopt;
}

std::size_t first_non_utf8_line(std::string_view bytes) {
  const std::size_t bad_offset = utf8::find_invalid(bytes);
  std::string_view through_bad_byte = bytes.substr(0, std::min(bad_offset, bytes.size()) + 1);
  std::size_t lines = 0;
  for (; !through_bad_byte.empty(); ++lines) take_line(through_bad_byte);
  return lines;
}

/// The result may still start with a BOM.
DecodedText convert_by_rule(std::string bytes) {
  const bool has_utf8_bom = bytes.starts_with(kUtf8Bom);
  if (const auto wide = wide_encoding_of(bytes)) {
    if (auto text = utf8_from_wide(bytes, *wide)) {
      return {.text = std::move(*text), .encoding = wide->encoding};
    }
  } else if (is_utf8(bytes)) {
    return {.text = std::move(bytes),
            .encoding = has_utf8_bom ? Encoding::utf8_with_bom : Encoding::utf8};
  } else if (!has_utf8_bom) {
    if (auto text = os::utf8_from_chinese_code_page(bytes)) {
      return {.text = std::move(*text),
              .encoding = Encoding::gbk,
              .first_bad_line = first_non_utf8_line(bytes)};
    }
  }
  return {.text = utf8::replace_invalid(bytes),
          .encoding = Encoding::unknown,
          .first_bad_line = first_non_utf8_line(bytes)};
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

// Every chart passes through here, so this takes simdjson's vectorised check and not utfcpp's.
bool is_utf8(std::string_view bytes) { return simdjson::validate_utf8(bytes.data(), bytes.size()); }

DecodedText decode_text(std::string bytes) {
  DecodedText decoded = convert_by_rule(std::move(bytes));
  // A program that does not know the BOM may have added a second one.
  std::string_view without_boms = decoded.text;
  while (without_boms.starts_with(kUtf8Bom)) without_boms.remove_prefix(kUtf8Bom.size());
  decoded.text.erase(0, decoded.text.size() - without_boms.size());
  return decoded;
}

}  // namespace chartd
