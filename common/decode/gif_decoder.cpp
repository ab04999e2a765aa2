#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include "common/base/stop.hpp"
#include "common/decode/picture_formats.hpp"

namespace chartd {
namespace {

/// The rows of a frame, in the order in which the file holds them.
std::vector<int> gif_row_order(const GifImageDesc& frame) {
  struct Pass {
    int first;
    int step;
  };
  constexpr std::array<Pass, 4> kInterlaced{{{.first = 0, .step = 8},
                                             {.first = 4, .step = 8},
                                             {.first = 2, .step = 4},
                                             {.first = 1, .step = 2}}};
  constexpr std::array<Pass, 1> kPlain{{{.first = 0, .step = 1}}};
  std::vector<int> rows;
  for (const Pass pass : frame.Interlace ? std::span<const Pass>(kInterlaced) : kPlain) {
    for (int row = pass.first; row < frame.Height; row += pass.step) rows.push_back(row);
  }
  return rows;
}

/// Reads a row at a time, since giflib's DGifSlurp() would keep every frame.
class GifReader {
 public:
  explicit GifReader(const PictureInput& input) : input_(input), unread_(input.bytes) {}

  DecodedPicture run() {
    int error = 0;
    file_.reset(DGifOpen(&unread_, read, &error));
    if (!file_) return failure(error);
    const PictureSize size{.width = file_->SWidth, .height = file_->SHeight};
    if (auto fault = input_.size_fault(size)) return tl::unexpected(std::move(*fault));
    Picture picture(size);
    // Some writers leave out the last byte, which only marks the end.
    for (GifRecordType type = UNDEFINED_RECORD_TYPE;
         type != TERMINATE_RECORD_TYPE && !unread_.empty();) {
      throw_if_stopped(input_.stop);
      const bool is_read = DGifGetRecordType(file_.get(), &type) == GIF_OK &&
                           (type != EXTENSION_RECORD_TYPE || read_extension()) &&
                           (type != IMAGE_DESC_RECORD_TYPE || read_frame(picture));
      if (!is_read) return failure(file_->Error);
    }
    if (frames_ == 0) return damaged_picture("no frame");
    return picture;
  }

 private:
  struct Close {
    void operator()(GifFileType* file) const { DGifCloseFile(file, nullptr); }
  };

  static int read(GifFileType* file, GifByteType* into, int wanted) {
    std::string_view& unread = *static_cast<std::string_view*>(file->UserData);
    const std::size_t count = unread.copy(reinterpret_cast<char*>(into), wanted);
    unread.remove_prefix(count);
    return static_cast<int>(count);
  }

  static tl::unexpected<DecodeFault> failure(int error) {
    const char* message = GifErrorString(error);
    return damaged_picture(message == nullptr ? "bad frame" : message);
  }

  bool read_extension() {
    int code = 0;
    GifByteType* block = nullptr;  // its length, and then its bytes
    if (DGifGetExtension(file_.get(), &code, &block) != GIF_OK) return false;
    GraphicsControlBlock control{};
    if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr &&
        DGifExtensionToGCB(block[0], block + 1, &control) == GIF_OK) {
      transparent_index_ = control.TransparentColor;
    }
    while (block != nullptr) {
      if (DGifGetExtensionNext(file_.get(), &block) != GIF_OK) return false;
    }
    return true;
  }

  bool read_frame(const Picture& picture) {
    if (DGifGetImageHeader(file_.get()) != GIF_OK) return false;
    const GifImageDesc& frame = file_->Image;
    if (frame.Width <= 0 || frame.Height <= 0) return false;
    if (frames_ == 0) std::ranges::fill(picture.pixels(), 0);
    std::vector<GifPixelType> indexes(frame.Width);
    for (const int row : gif_row_order(frame)) {
      throw_if_stopped(input_.stop);
      if (DGifGetLine(file_.get(), indexes.data(), frame.Width) != GIF_OK) return false;
      if (frames_ == 0) paint_row(picture, frame.Top + row, indexes);
    }
    ++frames_;
    return true;
  }

  void paint_row(const Picture& picture, int y, std::span<const GifPixelType> indexes) const {
    constexpr std::uint8_t kOpaque = 255;
    const GifImageDesc& frame = file_->Image;
    const ColorMapObject* palette = frame.ColorMap != nullptr ? frame.ColorMap : file_->SColorMap;
    if (palette == nullptr || y >= file_->SHeight) return;
    for (int x = frame.Left; x < std::min(file_->SWidth, frame.Left + frame.Width); ++x) {
      const int index = indexes[x - frame.Left];
      if (index == transparent_index_ || index >= palette->ColorCount) continue;
      const GifColorType& color = palette->Colors[index];
      std::ranges::copy(std::array{color.Red, color.Green, color.Blue, kOpaque},
                        &picture.row(y)[x * Picture::kPixelBytes]);
    }
  }

  const PictureInput& input_;
  std::string_view unread_;
  std::unique_ptr<GifFileType, Close> file_;
  int transparent_index_ = NO_TRANSPARENT_COLOR;
  std::size_t frames_ = 0;
};

}  // namespace

DecodedPicture decode_gif(const PictureInput& input) { return GifReader(input).run(); }

}  // namespace chartd
