#include "common/package/zip_writer.hpp"

#include <algorithm>
#include <ctime>
#include <deque>
#include <new>

#include "common/base/user_error.hpp"
#include "common/os/path.hpp"
#include "common/os/temp_path.hpp"
#include "common/package/zip_callback.hpp"

namespace chartd {
namespace {

using WriteAt = std::function<void(std::uint64_t offset, std::string_view bytes)>;

/// The bytes of one entry.
class EntryInput : public ZipCallback {
 public:
  explicit EntryInput(const StreamedZipEntry& entry) : entry_(entry) {}

 private:
  zip_int64_t answer(zip_source_cmd_t command, void* data, zip_uint64_t data_size) override {
    switch (command) {
      case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_READABLE;
      case ZIP_SOURCE_STAT: return answer_stat(data, entry_.size);
      case ZIP_SOURCE_OPEN: source_ = entry_.open(); return 0;
      case ZIP_SOURCE_READ:
        return static_cast<zip_int64_t>(source_({static_cast<char*>(data), data_size}));
      case ZIP_SOURCE_CLOSE: source_ = nullptr; return 0;
      default: return 0;
    }
  }

  const StreamedZipEntry& entry_;
  ByteSource source_;
};

/// The new zip, which libzip sees as an empty file. The caller commits or discards what is written.
class ZipOutput : public ZipCallback {
 public:
  explicit ZipOutput(const WriteAt& write_at) : write_at_(write_at) {}

 private:
  zip_int64_t answer(zip_source_cmd_t command, void* data, zip_uint64_t data_size) override {
    switch (command) {
      case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_WRITABLE;
      case ZIP_SOURCE_STAT: return answer_stat(data, 0);
      case ZIP_SOURCE_WRITE:
        write_at_(position_, {static_cast<const char*>(data), data_size});
        position_ += data_size;
        size_ = std::max(size_, position_);
        return static_cast<zip_int64_t>(data_size);
      case ZIP_SOURCE_SEEK_WRITE: return answer_seek(data, data_size, size_, position_);
      case ZIP_SOURCE_TELL_WRITE: return static_cast<zip_int64_t>(position_);
      default: return 0;
    }
  }

  const WriteAt& write_at_;
  std::uint64_t position_ = 0;
  std::uint64_t size_ = 0;
};

/// Noon on 1 January 2000. A zip's dates are local, so a fixed local time gives the same bytes in
/// every time zone.
std::time_t fixed_date() {
  constexpr int kYearsSince1900 = 100;
  std::tm noon{.tm_hour = 12, .tm_mday = 1, .tm_year = kYearsSince1900, .tm_isdst = -1};
  return std::mktime(&noon);
}

bool add_entry(zip_t* zip, const StreamedZipEntry& entry, EntryInput& input) {
  constexpr zip_uint32_t kDeflateLevel = 6;
  constexpr zip_uint32_t kPlainFileAttributes = 0100644U << 16;  // a Unix mode, in the high half
  const ZipSourceHandle source = input.make_source();
  const zip_int64_t index = zip_file_add(zip, entry.name.c_str(), source.get(), ZIP_FL_ENC_UTF_8);
  if (index < 0) return false;
  zip_source_keep(source.get());  // the zip frees it too
  const zip_int32_t method = entry.is_compressed ? ZIP_CM_STORE : ZIP_CM_DEFLATE;
  return zip_set_file_compression(zip, index, method, kDeflateLevel) == 0 &&
         zip_file_set_mtime(zip, index, fixed_date(), 0) == 0 &&
         zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, kPlainFileAttributes) == 0;
}

UserError zip_failure(zip_t* zip) {
  return UserError(say("cannot write the zip: {}", "无法写入 zip：{}", zip_strerror(zip)));
}

void write_entries(const std::vector<StreamedZipEntry>& entries, const WriteAt& write_at) {
  if (entries.empty()) {
    // libzip would write nothing at all. An empty zip is an end record whose fields are all zero.
    constexpr std::size_t kEndRecordFieldBytes = 18;
    return write_at(0, "PK\5\6" + std::string(kEndRecordFieldBytes, '\0'));
  }
  ZipOutput output(write_at);
  std::deque<EntryInput> inputs;
  int error_code = 0;
  ZipHandle zip = output.open_zip(ZIP_CREATE | ZIP_TRUNCATE, error_code);
  if (!zip) throw std::bad_alloc();  // nothing else can fail before the first write
  for (const StreamedZipEntry& entry : entries) {
    if (!add_entry(zip.get(), entry, inputs.emplace_back(entry))) throw zip_failure(zip.get());
  }
  // zip_close() does all the reading and writing. It frees the zip only if it succeeds.
  zip_t* closing = zip.release();
  if (zip_close(closing) != 0) zip.reset(closing);
  output.rethrow_failure();
  for (const EntryInput& input : inputs) input.rethrow_failure();
  if (zip) throw zip_failure(zip.get());
}

}  // namespace

std::string write_zip(const std::vector<ZipEntry>& entries) {
  std::vector<StreamedZipEntry> streamed;
  streamed.reserve(entries.size());
  for (const ZipEntry& entry : entries) {
    streamed.push_back({.name = entry.name, .size = entry.bytes.size(), .open = [&entry] {
                          return memory_source(entry.bytes);
                        }});
  }
  std::string zip;
  write_entries(streamed, [&zip](std::uint64_t offset, std::string_view bytes) {
    zip.replace(offset, bytes.size(), bytes);
  });
  return zip;
}

void write_zip_file(const std::filesystem::path& path, const std::vector<StreamedZipEntry>& entries,
                    os::Readers readers) {
  os::TempPath temp(os::folder_of(path));
  try {
    {
      os::File file = os::File::create(temp.path(), readers);
      write_entries(entries, [&file](std::uint64_t offset, std::string_view bytes) {
        file.write_at(offset, bytes);
      });
    }
    temp.keep_as(path);
  } catch (const os::FileError& error) {
    // The temporary name would mean nothing to the user.
    if (error.path() != temp.path()) throw;
    throw os::FileError(os::FileError::Action::write, path, error.code());
  }
}

}  // namespace chartd
