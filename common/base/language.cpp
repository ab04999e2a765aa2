#include "common/base/language.hpp"

#include "common/base/text.hpp"

namespace chartd {

std::optional<Language> parse_language(std::string_view tag) {
  tag = trim(tag);
  const std::string primary = lower_case(tag.substr(0, tag.find_first_of("-_.@")));
  if (primary == "en") return Language::english;
  if (primary == "zh") return Language::chinese;
  return std::nullopt;
}

Language preferred_language(std::string_view accept_language_header) {
  Language best = Language::english;
  double best_weight = 0;
  for (const std::string_view range : split(accept_language_header, ',')) {
    const auto language = parse_language(range.substr(0, range.find(';')));
    const std::size_t equals = range.find('=');
    const double weight =
        equals == std::string_view::npos ? 1 : parse_decimal(range.substr(equals + 1)).value_or(0);
    if (language && weight > best_weight) {
      best = *language;
      best_weight = weight;
    }
  }
  return best;
}

}  // namespace chartd
