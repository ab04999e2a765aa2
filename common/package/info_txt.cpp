#include <algorithm>
#include <utility>

#include "common/base/text.hpp"
#include "common/package/info_file.hpp"

namespace chartd {

InfoFile read_info_txt(std::string_view text) {
  constexpr std::string_view kWideColon = "：";
  InfoFile file;
  bool is_first = true;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    const std::string_view content = trim(line);
    if (content.empty()) continue;
    if (std::exchange(is_first, false)) {
      if (line != "#") {
        file.faults.push_back(
            {.message = {"The first line is not just \"#\".", "第一行不是单独的“#”。"},
             .text_line = number});
      }
      if (content.starts_with('#')) continue;
    }
    const std::size_t colon = std::min(line.find(':'), line.find(kWideColon));
    if (colon == std::string_view::npos) {
      file.faults.push_back({.message = say("{} is not of the form \"Key: Value\", and is ignored.",
                                            "{} 不是“Key: Value”的形式，已忽略。", quote(content)),
                             .text_line = number});
      continue;
    }
    const bool is_wide = line[colon] != ':';
    const std::string_view key = trim(line.substr(0, colon));
    if (is_wide) {
      file.faults.push_back({.message = say("{} is followed by a full-width colon, not by \": \".",
                                            "{} 后面是全角冒号，应为半角冒号加空格。", quote(key)),
                             .text_line = number});
    } else if (!line.substr(colon).starts_with(": ")) {
      file.faults.push_back({.message = say("The colon after {} lacks its space.",
                                            "{} 的冒号后面缺少空格。", quote(key)),
                             .text_line = number});
    }
    const std::string_view value = trim(line.substr(colon + (is_wide ? kWideColon.size() : 1)));
    file.fields.push_back(
        {.key = std::string(key), .value = std::string(value), .text_line = number});
  }
  return file;
}

}  // namespace chartd
