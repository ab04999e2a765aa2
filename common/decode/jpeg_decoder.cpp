// clang-format off
// Each of libjpeg's headers needs what stands before it.
#include <cstdio>
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include <array>
#include <csetjmp>
#include <cstddef>

#include "common/base/stop.hpp"
#include "common/decode/picture_formats.hpp"

namespace chartd {
namespace {

/// libjpeg reports a failure by a callback that must not return, so each step sets a place to jump
/// back to. No object with a destructor lives in a frame that the jump leaves.
class JpegReader {
 public:
  explicit JpegReader(const PictureInput& input) : input_(input) {
    decoder_.err = jpeg_std_error(&errors_);
    decoder_.client_data = this;
    errors_.error_exit = fail;
    errors_.emit_message = on_warning;
    progress_.progress_monitor = on_progress;
  }
  ~JpegReader() { jpeg_destroy_decompress(&decoder_); }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;

  bool read_header() {
    if (setjmp(on_failure_) != 0) return false;
    jpeg_create_decompress(&decoder_);
    decoder_.progress = &progress_;
    jpeg_mem_src(&decoder_, input_.data(), static_cast<unsigned long>(input_.bytes.size()));
    jpeg_read_header(&decoder_, TRUE);
    return true;
  }

  bool read_pixels(const Picture& picture) {
    if (setjmp(on_failure_) != 0) return false;
    if (!is_cmyk()) decoder_.out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(&decoder_);
    while (decoder_.output_scanline < decoder_.output_height) {
      JSAMPROW row = picture.row(decoder_.output_scanline).data();
      jpeg_read_scanlines(&decoder_, &row, 1);
    }
    return true;
  }

  PictureSize size() const {
    return {.width = decoder_.image_width, .height = decoder_.image_height};
  }
  bool is_cmyk() const { return decoder_.out_color_space == JCS_CMYK; }
  const char* message() const { return message_.data(); }

 private:
  static JpegReader& of(j_common_ptr decoder) {
    return *static_cast<JpegReader*>(decoder->client_data);
  }

  [[noreturn]] static void fail(j_common_ptr decoder) {
    decoder->err->format_message(decoder, of(decoder).message_.data());
    std::longjmp(of(decoder).on_failure_, 1);
  }

  /// libjpeg paints lost data grey, and only warns. Its other warnings are about harmless quirks.
  static void on_warning(j_common_ptr decoder, int /*level*/) {
    const int code = decoder->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
        code == JWRN_MUST_RESYNC) {
      fail(decoder);
    }
  }

  static void on_progress(j_common_ptr decoder) {
    if (of(decoder).input_.stop.stop_requested()) std::longjmp(of(decoder).on_failure_, 1);
  }

  const PictureInput& input_;
  jpeg_decompress_struct decoder_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
  std::jmp_buf on_failure_{};
  std::array<char, JMSG_LENGTH_MAX> message_{};
};

/// JPEG files hold the inks inverted, as Photoshop writes them.
void convert_cmyk(std::span<std::uint8_t> pixels) {
  constexpr int kFull = 255;
  for (std::size_t pixel = 0; pixel < pixels.size(); pixel += Picture::kPixelBytes) {
    std::uint8_t& black = pixels[pixel + 3];
    for (std::uint8_t& ink : pixels.subspan(pixel, 3))
      ink = static_cast<std::uint8_t>(ink * black / kFull);
    black = kFull;
  }
}

}  // namespace

DecodedPicture decode_jpeg(const PictureInput& input) {
  JpegReader reader(input);
  if (!reader.read_header()) return damaged_picture(reader.message());
  if (auto fault = input.size_fault(reader.size())) return tl::unexpected(std::move(*fault));
  Picture picture(reader.size());
  const bool is_complete = reader.read_pixels(picture);
  throw_if_stopped(input.stop);
  if (!is_complete) return damaged_picture(reader.message());
  if (reader.is_cmyk()) convert_cmyk(picture.pixels());
  return picture;
}

}  // namespace chartd
