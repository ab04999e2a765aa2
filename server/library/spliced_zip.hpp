#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "server/library/part_store.hpp"

namespace chartd::server {

/// Smaller data stays in its zip, where it takes little more than a reference to it would.
inline constexpr std::uint64_t kSmallestPartBytes = 256;

/// A zip with its parts cut out.
struct Skeleton {
  struct Gap {
    std::uint64_t start = 0;  ///< in the whole zip
    Part part;
  };

  std::vector<Gap> gaps;  ///< in order
  std::string bytes;      ///< all that is no part

  std::set<Part> parts() const;

  /// A line of JSON that lists the gaps, and then the bytes.
  std::string to_file() const;
  /// Empty if the text is damaged.
  static std::optional<Skeleton> from_file(std::string_view text);
};

/// A zip that is ready to be stored. Its parts are on the disk.
struct SplicedZip {
  Skeleton skeleton;
  std::uint64_t size = 0;
  std::string sha256;
  std::unique_ptr<PartStore::Lease> lease;

  void append(std::string_view bytes);
  void append(const Part& part);
};

}  // namespace chartd::server
