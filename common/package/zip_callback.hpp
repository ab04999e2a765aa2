#pragma once

#include <zip.h>

#include <cstdint>
#include <exception>
#include <memory>

namespace chartd {

using ZipHandle = std::unique_ptr<zip_t, decltype(&zip_discard)>;
using ZipSourceHandle = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;

/// Gives libzip its bytes, or takes them, so that it never opens a path itself. It must outlive
/// every zip that uses it.
class ZipCallback {
 public:
  ZipCallback() { zip_error_init(&error_); }
  virtual ~ZipCallback() { zip_error_fini(&error_); }
  ZipCallback(const ZipCallback&) = delete;
  ZipCallback& operator=(const ZipCallback&) = delete;

  /// A source whose commands come to this object.
  ZipSourceHandle make_source();

  /// Opens the zip that this object holds. Null on failure, and then `error_code` is libzip's.
  ZipHandle open_zip(int flags, int& error_code);

  /// An exception must not pass through libzip, which is C, so it is kept and libzip sees an error.
  /// Call this after a call of libzip has failed.
  void rethrow_failure() const;

 protected:
  /// As libzip's manual page zip_source_function describes it. It may throw.
  virtual zip_int64_t answer(zip_source_cmd_t command, void* data, zip_uint64_t data_size) = 0;

  /// The answer to ZIP_SOURCE_STAT.
  static zip_int64_t answer_stat(void* data, std::uint64_t size);

  /// The answer to ZIP_SOURCE_SEEK or ZIP_SOURCE_SEEK_WRITE, in a file of `size` bytes.
  zip_int64_t answer_seek(void* data, zip_uint64_t data_size, std::uint64_t size,
                          std::uint64_t& position);

 private:
  static zip_int64_t dispatch(void* self, void* data, zip_uint64_t data_size,
                              zip_source_cmd_t command) noexcept;

  zip_error_t error_{};
  std::exception_ptr failure_;
};

}  // namespace chartd
