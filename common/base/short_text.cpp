#include "common/base/short_text.hpp"

#include <algorithm>

#include "common/base/text.hpp"

namespace chartd {

std::string short_text(std::string_view text, std::size_t max_characters) {
  constexpr unsigned char kDelete = 0x7F;
  const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == kDelete; };
  std::string line(text);
  std::ranges::replace_if(line, is_control, ' ');
  line.erase(0, line.find_first_not_of(' '));
  line.resize(first_characters(line, max_characters).size());
  while (line.ends_with(' ')) line.pop_back();
  return line;
}

}  // namespace chartd
