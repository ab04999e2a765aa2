#include "common/package/zip_writer.hpp"

#include <zip.h>

#include <ctime>
#include <deque>
#include <exception>
#include <memory>
#include <stdexcept>

namespace chartd {
namespace {

using Source = std::unique_ptr<zip_source_t, void (*)(zip_source_t*)>;

/// Lets libzip pull an entry's bytes. Exceptions must not cross its C frames.
struct Feed {
  const StreamedZipEntry& entry;
  std::exception_ptr& failure;
  ByteSource source;

  zip_int64_t answer(void* data, zip_uint64_t size, zip_source_cmd_t command) {
    switch (command) {
      case ZIP_SOURCE_OPEN: source = entry.open(); return 0;
      case ZIP_SOURCE_READ:
        return static_cast<zip_int64_t>(source({static_cast<char*>(data), size}));
      case ZIP_SOURCE_CLOSE: source = nullptr; return 0;
      case ZIP_SOURCE_STAT: {
        auto* stat = static_cast<zip_stat_t*>(data);
        zip_stat_init(stat);
        stat->valid = ZIP_STAT_SIZE;
        stat->size = entry.size;
        return sizeof(zip_stat_t);
      }
      case ZIP_SOURCE_ERROR: {
        zip_error_t error;
        zip_error_init_with_code(&error, ZIP_ER_INTERNAL);
        return zip_error_to_data(&error, data, size);
      }
      case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_READABLE;
      default: return 0;
    }
  }

  static zip_int64_t call(void* self, void* data, zip_uint64_t size, zip_source_cmd_t command) {
    auto* feed = static_cast<Feed*>(self);
    try {
      return feed->answer(data, size, command);
    } catch (...) {
      feed->failure = std::current_exception();
      return -1;
    }
  }
};

/// A zip's dates are local, so a fixed local time gives the same bytes in every time zone.
std::time_t fixed_date() {
  std::tm noon{.tm_hour = 12, .tm_mday = 1, .tm_year = 100, .tm_isdst = -1};
  return std::mktime(&noon);
}

/// `name` is for messages.
void write_entries(zip_source_t* target, const std::string& name,
                   const std::vector<StreamedZipEntry>& entries) {
  constexpr zip_uint32_t kDeflateLevel = 6;
  constexpr zip_uint32_t kPlainFile = 0100644U << 16;
  std::exception_ptr failure;
  std::deque<Feed> feeds;
  std::unique_ptr<zip_t, void (*)(zip_t*)> zip(
      target == nullptr ? nullptr
                        : zip_open_from_source(target, ZIP_CREATE | ZIP_TRUNCATE, nullptr),
      zip_discard);
  if (!zip) throw std::runtime_error("cannot write " + name);
  zip_source_keep(target);
  const auto require = [&](bool succeeded) {
    if (failure) std::rethrow_exception(failure);
    if (!succeeded)
      throw std::runtime_error("cannot write " + name + ": " + zip_strerror(zip.get()));
  };
  for (const StreamedZipEntry& entry : entries) {
    feeds.push_back({entry, failure});
    const Source source(zip_source_function(zip.get(), Feed::call, &feeds.back()), zip_source_free);
    const zip_int64_t index =
        zip_file_add(zip.get(), entry.name.c_str(), source.get(), ZIP_FL_ENC_UTF_8);
    require(index >= 0);
    zip_source_keep(source.get());
    require(zip_set_file_compression(zip.get(), index,
                                     entry.is_compressed ? ZIP_CM_STORE : ZIP_CM_DEFLATE,
                                     kDeflateLevel) == 0 &&
            zip_file_set_mtime(zip.get(), index, fixed_date(), 0) == 0 &&
            zip_file_set_external_attributes(zip.get(), index, 0, ZIP_OPSYS_UNIX, kPlainFile) == 0);
  }
  zip_t* closing = zip.release();
  if (zip_close(closing) == 0) return;
  zip.reset(closing);
  require(false);
}

}  // namespace

std::string write_zip(const std::vector<ZipEntry>& entries) {
  // libzip writes nothing at all for no entries.
  if (entries.empty()) return "PK\5\6" + std::string(18, '\0');
  std::vector<StreamedZipEntry> streamed;
  streamed.reserve(entries.size());
  for (const ZipEntry& entry : entries) {
    streamed.push_back(
        {entry.name, entry.bytes.size(), [&entry] { return memory_source(entry.bytes); }});
  }
  const Source buffer(zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  write_entries(buffer.get(), "a zip", streamed);
  if (zip_source_open(buffer.get()) != 0) throw std::runtime_error("cannot read the new zip");
  return read_up_to(
      [&buffer](std::span<char> chunk) {
        const zip_int64_t count = zip_source_read(buffer.get(), chunk.data(), chunk.size());
        if (count < 0) throw std::runtime_error("cannot read the new zip");
        return static_cast<std::size_t>(count);
      },
      SIZE_MAX);
}

void write_zip_file(const std::filesystem::path& path,
                    const std::vector<StreamedZipEntry>& entries) {
  const Source file(zip_source_file_create(path.c_str(), 0, -1, nullptr), zip_source_free);
  write_entries(file.get(), path.string(), entries);
}

}  // namespace chartd
