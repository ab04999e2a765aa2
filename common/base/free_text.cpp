#include "common/base/free_text.hpp"

#include "common/base/text.hpp"

namespace chartd {

std::string cut_text(std::string_view text, std::size_t max_characters) {
  if (first_characters(text, max_characters).size() == text.size()) return std::string(text);
  return std::string(first_characters(text, max_characters - 1)) + "…";
}

}  // namespace chartd
