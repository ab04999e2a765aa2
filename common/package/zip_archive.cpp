#include <zip.h>

#include <algorithm>
#include <array>

#include "common/base/text.hpp"
#include "common/findings/refusal.hpp"
#include "common/package/archive.hpp"
#include "common/package/media.hpp"
#include "common/package/zip_callback.hpp"

namespace chartd {
namespace {

using EntryType = Archive::Entry::Type;

Refusal unreadable(Text message, std::string file = {}) {
  return {Rule::package_unreadable,
          {.message = std::move(message), .place = {.file = std::move(file)}}};
}

Refusal damaged_entry(const std::string& name, std::string_view reason) {
  return unreadable(say("{} is damaged: {}.", "{} 已损坏：{}。", quote(name), reason), name);
}

Refusal too_many_entries(const Limits& limits) {
  return past_limit({"The zip has too many entries", "zip 内的条目过多"}, "max_zip_entries",
                    limits.max_zip_entries);
}

/// A record that ends a zip, and where in it the directory's size and start are given.
struct EndRecord {
  std::string_view signature;
  std::size_t size_offset;
  std::size_t start_offset;
  std::size_t field_bytes;
};

constexpr EndRecord kEndRecord{
    .signature = "PK\5\6", .size_offset = 12, .start_offset = 16, .field_bytes = 4};
constexpr EndRecord kZip64EndRecord{
    .signature = "PK\6\6", .size_offset = 40, .start_offset = 48, .field_bytes = 8};

/// libzip loads all of the directory before it tells its size, which takes seconds and gigabytes
/// for millions of entries. So this looks at the records that end the zip first.
void refuse_huge_directory(const Content& file, const Limits& limits) {
  constexpr std::uint64_t kTailBytes = 66'000;  // the end records and the longest comment
  constexpr std::uint64_t kMaxBytesPerEntry = 2048;
  const std::uint64_t max_directory_bytes =
      static_cast<std::uint64_t>(limits.max_zip_entries) * kMaxBytesPerEntry + kTailBytes;
  const std::uint64_t file_size = file.size();
  const std::uint64_t tail_size = std::min(file_size, kTailBytes);
  const std::string tail = file.read_at(file_size - tail_size, tail_size);
  for (const EndRecord& record : {kEndRecord, kZip64EndRecord}) {
    for (std::size_t at = tail.find(record.signature); at != std::string::npos;
         at = tail.find(record.signature, at + 1)) {
      const std::uint64_t size = little_endian(tail, at + record.size_offset, record.field_bytes);
      const std::uint64_t start = little_endian(tail, at + record.start_offset, record.field_bytes);
      const bool lies_in_file = size <= file_size && start <= file_size - size;
      if (lies_in_file && size > max_directory_bytes) throw too_many_entries(limits);
    }
  }
}

Refusal not_openable(const Content& file, int error_code) {
  const std::string head = file.read_at(0, kMediaHeadBytes);
  const MediaKind kind = media_kind(head);
  if (head.empty()) return unreadable({"The file is empty.", "文件是空的。"});
  if (kind == MediaKind::unknown) {
    return unreadable({"The file is neither a zip nor a chart.", "文件既不是 zip 也不是谱面。"});
  }
  if (kind != MediaKind::zip) {
    return unreadable(say("The file is not a zip: it looks like {}.",
                          "文件不是 zip：它看起来是 {}。", to_string(kind)));
  }
#ifdef ZIP_ER_TRUNCATED_ZIP
  // Later versions of libzip have a code of their own for this.
  if (error_code == ZIP_ER_TRUNCATED_ZIP) error_code = ZIP_ER_NOZIP;
#endif
  if (error_code == ZIP_ER_NOZIP) {
    return unreadable({"The zip is cut short: its directory, at the end, is missing.",
                       "zip 不完整：缺少位于文件末尾的目录。"});
  }
  zip_error_t error;
  zip_error_init_with_code(&error, error_code);
  const std::string reason = zip_error_strerror(&error);
  zip_error_fini(&error);
  return unreadable(say("The zip is damaged: {}.", "zip 已损坏：{}。", reason));
}

std::string odd_compression_name(int method) {
  constexpr int kZstandard = 93;  // libzip 1.7 has no name for it
  switch (method) {
    case ZIP_CM_STORE:
    case ZIP_CM_DEFLATE: return "";
    case ZIP_CM_DEFLATE64: return "Deflate64";
    case ZIP_CM_BZIP2: return "BZip2";
    case ZIP_CM_LZMA: return "LZMA";
    case kZstandard: return "Zstandard";
    case ZIP_CM_XZ: return "XZ";
    case ZIP_CM_PPMD: return "PPMd";
    default: return fmt::format("#{}", method);
  }
}

/// The bytes of a zip.
class ZipInput : public ZipCallback {
 public:
  explicit ZipInput(const Content& zip) : reader_(zip), size_(zip.size()) {}

 private:
  zip_int64_t answer(zip_source_cmd_t command, void* data, zip_uint64_t data_size) override {
    switch (command) {
      case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
      case ZIP_SOURCE_STAT: return answer_stat(data, size_);
      case ZIP_SOURCE_OPEN: position_ = 0; return 0;
      case ZIP_SOURCE_READ: {
        // libzip takes a short read for the end, so this goes on across the content's runs.
        const std::span buffer(static_cast<char*>(data), data_size);
        std::size_t filled = 0;
        while (filled < buffer.size()) {
          const std::size_t count = reader_.read_some_at(position_, buffer.subspan(filled));
          if (count == 0) break;
          filled += count;
          position_ += count;
        }
        return static_cast<zip_int64_t>(filled);
      }
      case ZIP_SOURCE_SEEK: return answer_seek(data, data_size, size_, position_);
      case ZIP_SOURCE_TELL: return static_cast<zip_int64_t>(position_);
      default: return 0;
    }
  }

  ContentReader reader_;
  std::uint64_t size_;
  std::uint64_t position_ = 0;
};

class ZipArchive : public Archive {
 public:
  ZipArchive(Content zip, const Limits& limits) : file_(std::move(zip)), input_(file_) {
    refuse_huge_directory(file_, limits);
    int error_code = ZIP_ER_NOZIP;
    // libzip would take an empty file for a zip with no entries.
    if (file_.size() > 0) zip_ = input_.open_zip(ZIP_RDONLY, error_code);
    if (!zip_) throw not_openable(file_, error_code);
    const zip_int64_t count = zip_get_num_entries(zip_.get(), 0);
    if (count > limits.max_zip_entries) throw too_many_entries(limits);
    for (zip_int64_t index = 0; index < count; ++index) entries_.push_back(entry_at(index));
  }

  ByteSource open(std::size_t entry, const std::string& name) const override {
    zip_file_t* opened = zip_fopen_index(zip_.get(), entry, 0);
    if (opened == nullptr) {
      input_.rethrow_failure();
      throw not_unpackable(entries_[entry], name);
    }
    const std::shared_ptr<zip_file_t> file(opened, zip_fclose);
    return [this, file, name](std::span<char> buffer) {
      const zip_int64_t count = zip_fread(file.get(), buffer.data(), buffer.size());
      input_.rethrow_failure();
      if (count < 0) throw damaged_entry(name, zip_file_strerror(file.get()));
      return static_cast<std::size_t>(count);
    };
  }

 private:
  Refusal not_unpackable(const Entry& entry, const std::string& name) const {
    if (zip_error_code_zip(zip_get_error(zip_.get())) != ZIP_ER_COMPNOTSUPP) {
      return damaged_entry(name, zip_strerror(zip_.get()));
    }
    return {Rule::package_unreadable,
            {.message = say("{} is compressed with {}, which cannot be unpacked.",
                            "{} 使用了 {} 压缩，无法解压。", quote(name), entry.odd_compression),
             .place = {.file = name},
             .fix = {"Pack it with Deflate.", "请使用 Deflate 压缩。"}}};
  }

  Entry entry_at(zip_uint64_t index) const {
    zip_stat_t status;
    if (zip_stat_index(zip_.get(), index, ZIP_FL_ENC_RAW, &status) != 0) {
      throw damaged_entry(fmt::format("#{}", index), zip_strerror(zip_.get()));
    }
    if (status.encryption_method != ZIP_EM_NONE) {
      throw unreadable({"The zip is encrypted: it needs a password.", "zip 已加密，需要密码。"});
    }
    const std::string_view raw_name = status.name;
    // libzip does not show the UTF-8 mark. But read strictly, a name without it is taken for CP437,
    // and comes back changed.
    const char* strict_name = zip_get_name(zip_.get(), index, ZIP_FL_ENC_STRICT);
    return {.raw_name = std::string(raw_name),
            .declared_size = status.size,
            .type = type_at(index, raw_name, status.size),
            .is_marked_utf8 = strict_name != nullptr && raw_name == strict_name,
            .odd_compression = odd_compression_name(status.comp_method)};
  }

  EntryType type_at(zip_uint64_t index, std::string_view raw_name, std::uint64_t size) const {
    constexpr int kUnixModeShift = 16;
    constexpr zip_uint32_t kUnixTypeMask = 0170000;
    constexpr zip_uint32_t kUnixLink = 0120000;
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(zip_.get(), index, 0, nullptr, &attributes);
    if (((attributes >> kUnixModeShift) & kUnixTypeMask) == kUnixLink) return EntryType::link;
    // A backslash may be the last byte of a GBK character, so it marks a folder only if it is
    // empty.
    const bool is_folder = raw_name.ends_with('/') || (raw_name.ends_with('\\') && size == 0);
    return is_folder ? EntryType::folder : EntryType::file;
  }

  Content file_;
  ZipInput input_;
  ZipHandle zip_{nullptr, zip_discard};
};

}  // namespace

std::unique_ptr<Archive> open_zip(Content zip, const Limits& limits) {
  return std::make_unique<ZipArchive>(std::move(zip), limits);
}

}  // namespace chartd
