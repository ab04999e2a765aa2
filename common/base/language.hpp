#pragma once

#include <fmt/core.h>

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

namespace chartd {

enum class Language { english, chinese };

/// Reads a language tag or a locale's name: en, zh, zh-CN, zh_CN.UTF-8. Empty for other languages.
std::optional<Language> parse_language(std::string_view tag);

/// Whichever of the two has the higher weight in an Accept-Language header, else English.
Language preferred_language(std::string_view accept_language_header);

/// One message in each language.
template <typename String>
struct Bilingual {
  String english;
  String chinese;

  const String& in(Language language) const {
    return language == Language::chinese ? chinese : english;
  }

  Bilingual<std::string> owned() const { return {std::string(english), std::string(chinese)}; }
};

using Text = Bilingual<std::string>;
using FixedText = Bilingual<std::string_view>;

/// One language of a bilingual value, and any other value as it is.
template <typename Value>
const auto& in_language(const Value& value, Language language) {
  if constexpr (requires { value.chinese; }) {
    return value.in(language);
  } else {
    return value;
  }
}

template <typename Value>
using InLanguage = decltype(in_language(std::declval<const Value&>(), Language::english));

/// Formats a message in both languages. An argument that is a Text takes each language in turn.
template <typename... Args>
Text say(fmt::format_string<InLanguage<Args>...> english,
         fmt::format_string<InLanguage<Args>...> chinese, const Args&... args) {
  return {fmt::format(english, in_language(args, Language::english)...),
          fmt::format(chinese, in_language(args, Language::chinese)...)};
}

}  // namespace chartd
