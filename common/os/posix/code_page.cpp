#include "common/os/code_page.hpp"

#include <iconv.h>

#include <cstdint>
#include <memory>

namespace chartd::os {

std::optional<std::string> utf8_from_chinese_code_page(std::string_view bytes) {
  // Two bytes of GB18030 give at most four of UTF-8.
  constexpr std::size_t kLargestGrowth = 2;
  iconv_t opened = ::iconv_open("UTF-8", "GB18030");
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, ::iconv_close);
  std::string text(kLargestGrowth * bytes.size(), '\0');
  char* input = const_cast<char*>(bytes.data());  // iconv does not write to it
  char* output = text.data();
  std::size_t input_left = bytes.size();
  std::size_t output_left = text.size();
  if (::iconv(converter.get(), &input, &input_left, &output, &output_left) == SIZE_MAX) {
    return std::nullopt;
  }
  text.resize(text.size() - output_left);
  return text;
}

}  // namespace chartd::os
