#include <zip.h>

#include <algorithm>
#include <fstream>

#include "common/base/text.hpp"
#include "common/findings/refusal.hpp"
#include "common/package/archive.hpp"
#include "common/package/media.hpp"

namespace chartd {
namespace {

namespace fs = std::filesystem;
using EntryType = Archive::Entry::Type;

Refusal unreadable(Text message, std::string file = {}) {
  return {Rule::package_unreadable, {std::move(message), {std::move(file)}}};
}

Refusal too_many_entries(const Limits& limits) {
  return past_limit({"The zip has too many entries", "zip 内的条目过多"}, "max_zip_entries",
                    limits.max_zip_entries);
}

/// libzip loads the whole directory before it tells its size, which takes seconds and gigabytes for
/// millions of entries. So this looks at the records that end the zip first.
void refuse_huge_directory(const fs::path& path, const Limits& limits) {
  constexpr std::uint64_t kTailBytes = 66'000;  // the end records and the longest comment
  constexpr std::uint64_t kGenerousEntryBytes = 2048;
  const std::uint64_t file_size = fs::file_size(path);
  std::string tail(std::min(file_size, kTailBytes), '\0');
  std::ifstream(path, std::ios::binary)
      .seekg(static_cast<std::streamoff>(file_size - tail.size()))
      .read(tail.data(), std::ssize(tail));
  const auto most = static_cast<std::uint64_t>(limits.max_zip_entries);
  for (std::size_t at = tail.find("PK"); at != std::string::npos; at = tail.find("PK", at + 1)) {
    const bool is_zip64 = has_at(tail, at, "PK\6\6");
    if (!is_zip64 && !has_at(tail, at, "PK\5\6")) continue;
    const std::uint64_t size = little_endian(tail, at + (is_zip64 ? 40 : 12), is_zip64 ? 8 : 4);
    const std::uint64_t start = little_endian(tail, at + (is_zip64 ? 48 : 16), is_zip64 ? 8 : 4);
    const bool is_plausible = size <= file_size && start <= file_size - size;
    if (is_plausible && size > most * kGenerousEntryBytes + kTailBytes) {
      throw too_many_entries(limits);
    }
  }
}

Refusal not_openable(const fs::path& path, int code) {
  const std::string head = read_up_to(file_source(path), kMediaHeadBytes);
  const MediaKind kind = media_kind(head);
  if (head.empty()) return unreadable({"The file is empty.", "文件是空的。"});
  if (kind == MediaKind::unknown) {
    return unreadable({"The file is neither a zip nor a chart.", "文件既不是 zip 也不是谱面。"});
  }
  if (kind != MediaKind::zip) {
    return unreadable(say("The file is not a zip: it looks like {}.",
                          "文件不是 zip：它看起来是 {}。", to_string(kind)));
  }
  if (code == ZIP_ER_NOZIP) {
    return unreadable({"The zip is cut short: its directory, at the end, is missing.",
                       "zip 不完整：缺少位于文件末尾的目录。"});
  }
  zip_error_t error;
  zip_error_init_with_code(&error, code);
  const std::string reason = zip_error_strerror(&error);
  zip_error_fini(&error);
  return unreadable(say("The zip is damaged: {}.", "zip 已损坏：{}。", reason));
}

std::string odd_compression_name(int method) {
  switch (method) {
    case ZIP_CM_STORE:
    case ZIP_CM_DEFLATE: return "";
    case ZIP_CM_DEFLATE64: return "Deflate64";
    case ZIP_CM_BZIP2: return "BZip2";
    case ZIP_CM_LZMA: return "LZMA";
    case 93: return "Zstandard";
    case ZIP_CM_XZ: return "XZ";
    case ZIP_CM_PPMD: return "PPMd";
    default: return fmt::format("#{}", method);
  }
}

class ZipArchive : public Archive {
 public:
  ZipArchive(const fs::path& path, const Limits& limits) {
    file_source(path);  // throws the reason if it cannot be opened at all
    refuse_huge_directory(path, limits);
    int code = 0;
    zip_.reset(zip_open(path.c_str(), ZIP_RDONLY, &code));
    if (!zip_) throw not_openable(path, code);
    const zip_int64_t count = zip_get_num_entries(zip_.get(), 0);
    if (count > limits.max_zip_entries) throw too_many_entries(limits);
    for (zip_int64_t index = 0; index < count; ++index) entries_.push_back(entry_at(index));
  }

  ByteSource open(std::size_t entry, const std::string& name) const override {
    zip_file_t* opened = zip_fopen_index(zip_.get(), entry, 0);
    if (opened == nullptr) {
      if (zip_error_code_zip(zip_get_error(zip_.get())) != ZIP_ER_COMPNOTSUPP) {
        throw damaged(name, zip_strerror(zip_.get()));
      }
      Refusal refusal = unreadable(
          say("{} is compressed with {}, which cannot be unpacked.",
              "{} 使用了 {} 压缩，无法解压。", quote(name), entries_[entry].odd_compression),
          name);
      refusal.detail.fix = {"Pack it with Deflate.", "请使用 Deflate 压缩。"};
      throw std::move(refusal);
    }
    const std::shared_ptr<zip_file_t> file(opened, zip_fclose);
    return [file, name](std::span<char> buffer) {
      const zip_int64_t count = zip_fread(file.get(), buffer.data(), buffer.size());
      if (count < 0) throw damaged(name, zip_file_strerror(file.get()));
      return static_cast<std::size_t>(count);
    };
  }

 private:
  static Refusal damaged(const std::string& name, std::string_view reason) {
    return unreadable(say("{} is damaged: {}.", "{} 已损坏：{}。", quote(name), reason), name);
  }

  Entry entry_at(zip_uint64_t index) const {
    zip_stat_t stat;
    if (zip_stat_index(zip_.get(), index, ZIP_FL_ENC_RAW, &stat) != 0) {
      throw damaged(fmt::format("#{}", index), zip_strerror(zip_.get()));
    }
    Entry entry{stat.name, stat.size};
    if (stat.encryption_method != ZIP_EM_NONE) {
      throw unreadable({"The zip is encrypted: it needs a password.", "zip 已加密，需要密码。"});
    }
    // Read strictly, a name without the UTF-8 mark is CP437, and comes back changed.
    const char* strict_name = zip_get_name(zip_.get(), index, ZIP_FL_ENC_STRICT);
    entry.is_marked_utf8 = strict_name != nullptr && entry.raw_name == strict_name;
    entry.odd_compression = odd_compression_name(stat.comp_method);

    constexpr zip_uint32_t kUnixTypeMask = 0170000;
    constexpr zip_uint32_t kUnixLink = 0120000;
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(zip_.get(), index, 0, nullptr, &attributes);
    // The last byte of a GBK character may be a backslash, so only an empty entry is a folder by
    // it.
    if (entry.raw_name.ends_with('/') || (entry.raw_name.ends_with('\\') && stat.size == 0)) {
      entry.type = EntryType::folder;
    }
    if ((attributes >> 16 & kUnixTypeMask) == kUnixLink) entry.type = EntryType::link;
    return entry;
  }

  std::unique_ptr<zip_t, void (*)(zip_t*)> zip_{nullptr, zip_discard};
};

}  // namespace

std::unique_ptr<Archive> open_zip(const fs::path& path, const Limits& limits) {
  return std::make_unique<ZipArchive>(path, limits);
}

}  // namespace chartd
