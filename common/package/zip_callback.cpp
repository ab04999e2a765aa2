#include "common/package/zip_callback.hpp"

#include <new>

namespace chartd {

ZipSourceHandle ZipCallback::make_source() {
  ZipSourceHandle source(zip_source_function_create(dispatch, this, nullptr), zip_source_free);
  if (!source) throw std::bad_alloc();
  return source;
}

ZipHandle ZipCallback::open_zip(int flags, int& error_code) {
  const ZipSourceHandle source = make_source();
  zip_error_t error;
  zip_error_init(&error);
  ZipHandle zip(zip_open_from_source(source.get(), flags, &error), zip_discard);
  error_code = zip_error_code_zip(&error);
  zip_error_fini(&error);
  if (zip) {
    zip_source_keep(source.get());  // the zip frees it too
  } else {
    rethrow_failure();
  }
  return zip;
}

void ZipCallback::rethrow_failure() const {
  if (failure_) std::rethrow_exception(failure_);
}

zip_int64_t ZipCallback::answer_stat(void* data, std::uint64_t size) {
  auto* status = static_cast<zip_stat_t*>(data);
  zip_stat_init(status);
  status->valid = ZIP_STAT_SIZE;
  status->size = size;
  return sizeof(zip_stat_t);
}

zip_int64_t ZipCallback::answer_seek(void* data, zip_uint64_t data_size, std::uint64_t size,
                                     std::uint64_t& position) {
  const zip_int64_t target =
      zip_source_seek_compute_offset(position, size, data, data_size, &error_);
  if (target < 0) return -1;
  position = static_cast<std::uint64_t>(target);
  return 0;
}

zip_int64_t ZipCallback::dispatch(void* self, void* data, zip_uint64_t data_size,
                                  zip_source_cmd_t command) noexcept {
  auto& callback = *static_cast<ZipCallback*>(self);
  if (command == ZIP_SOURCE_ERROR) return zip_error_to_data(&callback.error_, data, data_size);
  try {
    return callback.answer(command, data, data_size);
  } catch (...) {
    callback.failure_ = std::current_exception();
    zip_error_set(&callback.error_, ZIP_ER_INTERNAL, 0);
    return -1;
  }
}

}  // namespace chartd
