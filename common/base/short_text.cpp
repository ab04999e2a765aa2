#include "common/base/short_text.hpp"

namespace chartd {

std::string short_text(std::string_view text, std::size_t most) {
  std::string line;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_blank = byte <= ' ' || byte == 0x7f;
    if (is_blank && line.empty()) continue;
    const bool starts_character = (byte & 0xc0) != 0x80;
    if (starts_character && most-- == 0) break;
    line += is_blank ? ' ' : c;
  }
  return line.erase(line.find_last_not_of(' ') + 1);
}

}  // namespace chartd
