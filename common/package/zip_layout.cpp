#include "common/package/zip_layout.hpp"

#include <zlib.h>

#include "common/base/user_error.hpp"

namespace chartd {
namespace {

constexpr std::string_view kEntryHeaderSignature = "PK\3\4";

/// A little-endian field. Its highest value is taken, since it means "see Zip64".
template <int kBytes>
std::string zip_field(std::uint64_t value) {
  constexpr int kBitsPerByte = 8;
  if (value >= (std::uint64_t{1} << (kBytes * kBitsPerByte)) - 1) {
    throw UserError({"The package would have over 4 GiB or 65,534 files, which is too large.",
                     "谱面包将超过 4 GiB 或 65534 个文件，体积过大。"});
  }
  std::string bytes;
  for (int i = 0; i < kBytes; ++i) bytes += static_cast<char>(value >> (i * kBitsPerByte));
  return bytes;
}

/// A CRC may have any value, so it is written a byte at a time.
std::string crc_field(std::uint32_t crc) {
  return {static_cast<char>(crc), static_cast<char>(crc >> 8), static_cast<char>(crc >> 16),
          static_cast<char>(crc >> 24)};
}

}  // namespace

void ZipData::count(std::string_view bytes) {
  if (bytes.empty()) return;  // zlib takes a null pointer for a request to start again
  size += bytes.size();
  crc = crc32_z(crc, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::string ZipLayout::add_entry(std::string_view name, const ZipData& data) {
  constexpr int kVersion = 20;  // 2.0, the first with Deflate
  constexpr int kMadeOnUnix = 3 << 8;
  constexpr int kUtf8NameFlag = 1 << 11;
  constexpr int kNoon = 12 << 11;
  constexpr int kFirstOfJanuary2000 = (20 << 9) | (1 << 5) | 1;
  constexpr std::uint32_t kPlainFileAttributes = 0100644U << 16;  // a Unix mode, in the high half
  const std::string none = zip_field<2>(0);
  const std::string in_both = zip_field<2>(kVersion) + zip_field<2>(kUtf8NameFlag) +
                              zip_field<2>(data.is_deflated ? Z_DEFLATED : 0) +
                              zip_field<2>(kNoon) + zip_field<2>(kFirstOfJanuary2000) +
                              crc_field(data.crc) + zip_field<4>(data.packed_size) +
                              zip_field<4>(data.size) + zip_field<2>(name.size()) + none;
  // The three empty fields are the comment's size, the disk, and the internal attributes.
  directory_ += "PK\1\2" + zip_field<2>(kMadeOnUnix | kVersion) + in_both + none + none + none +
                zip_field<4>(kPlainFileAttributes) + zip_field<4>(offset_);
  directory_ += name;
  std::string header = std::string(kEntryHeaderSignature).append(in_both).append(name);
  offset_ += header.size() + data.packed_size;
  ++entry_count_;
  return header;
}

std::string ZipLayout::ending() const {
  const std::string first_disk = zip_field<2>(0);
  const std::string count = zip_field<2>(entry_count_);
  const std::string no_comment = zip_field<2>(0);
  return directory_ + "PK\5\6" + first_disk + first_disk + count + count +
         zip_field<4>(directory_.size()) + zip_field<4>(offset_) + no_comment;
}

std::vector<ByteRange> zip_data_ranges(const Content& zip) {
  constexpr std::size_t kFixedBytes = 30;
  constexpr std::size_t kPackedSizeOffset = 18;
  constexpr std::size_t kNameSizeOffset = 26;
  constexpr std::size_t kExtraSizeOffset = 28;
  std::vector<ByteRange> ranges;
  for (std::uint64_t offset = 0;;) {
    const std::string header = zip.read_at(offset, kFixedBytes);
    const ByteRange data{.start = offset + kFixedBytes + little_endian(header, kNameSizeOffset, 2) +
                                  little_endian(header, kExtraSizeOffset, 2),
                         .size = little_endian(header, kPackedSizeOffset, 4)};
    offset = data.start + data.size;
    if (!header.starts_with(kEntryHeaderSignature) || offset > zip.size()) return ranges;
    ranges.push_back(data);
  }
}

}  // namespace chartd
