#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/content.hpp"

// The records around a zip's data. libzip would read and write all the data to make them. With
// these, a zip is put together from data that is packed already, and lies elsewhere.

namespace chartd {

/// What the records say of one file's data.
struct ZipData {
  std::uint64_t size = 0;
  std::uint64_t packed_size = 0;
  std::uint32_t crc = 0;
  bool is_deflated = false;

  /// Adds the file's next bytes to `size` and `crc`.
  void count(std::string_view bytes);
};

/// A zip is each entry's header and data in turn, and then the ending. Names are UTF-8, and the
/// date is fixed. Past 4 GiB or 65,534 entries, which would need Zip64, it throws a UserError.
class ZipLayout {
 public:
  /// Returns the header.
  std::string add_entry(std::string_view name, const ZipData& data);
  std::string ending() const;

 private:
  std::uint64_t offset_ = 0;
  std::uint64_t entry_count_ = 0;
  std::string directory_;
};

struct ByteRange {
  std::uint64_t start = 0;
  std::uint64_t size = 0;
};

/// Where the data of a zip's entries lies, in order, as far as their headers tell.
std::vector<ByteRange> zip_data_ranges(const Content& zip);

}  // namespace chartd
