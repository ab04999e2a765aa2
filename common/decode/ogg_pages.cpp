#include <ogg/ogg.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <map>
#include <memory>
#include <new>

#include "common/base/stop.hpp"
#include "common/decode/sound_formats.hpp"

namespace chartd {

std::optional<Text> check_ogg_pages(std::string_view bytes, const std::stop_token& stop) {
  constexpr std::size_t kPieceBytes = 1 << 16;
  ogg_sync_state sync;
  ogg_sync_init(&sync);
  const std::unique_ptr<ogg_sync_state, int (*)(ogg_sync_state*)> cleanup(&sync, ogg_sync_clear);
  std::map<int, long> last_page_of_open_stream;
  std::size_t offset = 0;
  const auto damage = [&] {
    return say("its data is broken at byte {} of {}", "共 {1} 字节，数据在第 {0} 字节处损坏",
               offset, bytes.size());
  };
  for (std::size_t given = 0; given < bytes.size(); given += kPieceBytes) {
    throw_if_stopped(stop);
    const std::string_view piece = bytes.substr(given, kPieceBytes);
    char* buffer = ogg_sync_buffer(&sync, static_cast<long>(piece.size()));
    if (buffer == nullptr) throw std::bad_alloc();
    std::ranges::copy(piece, buffer);
    ogg_sync_wrote(&sync, static_cast<long>(piece.size()));
    ogg_page page;
    // A negative length is that of bytes that are no page. Outside a stream, those are tags.
    for (long length = 0; (length = ogg_sync_pageseek(&sync, &page)) != 0;
         offset += std::abs(length)) {
      if (length < 0 && !last_page_of_open_stream.empty()) return damage();
      if (length < 0) continue;
      const int serial = ogg_page_serialno(&page);
      const auto [last, is_new] = last_page_of_open_stream.try_emplace(serial);
      if (!is_new && ogg_page_pageno(&page) != last->second + 1) return damage();
      last->second = ogg_page_pageno(&page);
      if (ogg_page_eos(&page) != 0) last_page_of_open_stream.erase(last);
    }
  }
  // Some recorders never mark the last page, so only half a page shows a cut.
  if (last_page_of_open_stream.empty() || offset == bytes.size()) return std::nullopt;
  return Text{"it is cut short", "文件不完整"};
}

}  // namespace chartd
