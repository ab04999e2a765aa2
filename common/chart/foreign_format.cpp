#include "common/chart/foreign_format.hpp"

#include <bit>
#include <cmath>
#include <cstdint>

#include "common/base/byte_stream.hpp"
#include "common/base/text.hpp"

namespace chartd {

// PBC has no signature. It starts with the offset as a 32-bit float, then the number of lines in
// 7 bits of each byte, and then a 1 or a 2 that opens the first line's alpha.
bool starts_as_pbc(std::string_view bytes) {
  constexpr std::size_t kOffsetBytes = 4;
  if (bytes.size() < kOffsetBytes + 3) return false;
  constexpr float kLargestOffsetSeconds = 1000;
  const auto offset =
      std::bit_cast<float>(static_cast<std::uint32_t>(little_endian(bytes, 0, kOffsetBytes)));
  if (std::isnan(offset) || std::abs(offset) > kLargestOffsetSeconds) return false;
  const bool has_long_count = !is_ascii(bytes[kOffsetBytes]);
  const std::size_t count_end = kOffsetBytes + (has_long_count ? 2 : 1);
  return bytes[count_end - 1] != '\0' && (bytes[count_end] == '\1' || bytes[count_end] == '\2');
}

bool is_named_as_pbc(std::string_view file_name) { return lower_case(file_name).ends_with(".pbc"); }

bool is_phichain(std::string_view json) {
  return json.find(R"("bpm_list")") != std::string_view::npos &&
         json.find(R"("judgeLineList")") == std::string_view::npos;
}

Detail pbc_refusal(const std::string& file) {
  return {.message = {"The chart is in PBC, Phira's binary format, which cannot be read here.",
                      "谱面是 PBC（Phira 的二进制格式），这里无法读取。"},
          .place = {.file = file},
          .fix = {"Use the RPE, PEC or official chart from which it was made.",
                  "请使用生成它的 RPE、PEC 或官方格式谱面。"}};
}

Detail phichain_refusal(const std::string& file) {
  return {.message = {"The chart is a project of the editor phichain, which cannot be read here or "
                      "in Phira.",
                      "谱面是 phichain 编辑器的工程文件，这里和 Phira 都无法读取。"},
          .place = {.file = file},
          .fix = {"Export it from phichain as an RPE or official chart.",
                  "请在 phichain 中将其导出为 RPE 或官方格式谱面。"}};
}

}  // namespace chartd
