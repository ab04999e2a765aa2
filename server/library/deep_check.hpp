#pragma once

#include <optional>
#include <string>

#include "common/check/media_analysis.hpp"
#include "server/library/derivation.hpp"
#include "server/library/library.hpp"

// The deep check of stored charts. Each file's analysis is kept under the file's own hash, so a
// revision that has the same music and pictures decodes nothing.

namespace chartd::server {

/// The analyses among the derived files. Safe on any thread.
class StoredMediaCache final : public MediaCache {
 public:
  /// For a package that is not stored, nothing would ever remove what is kept.
  enum class Access { read_only, read_and_write };

  StoredMediaCache(DerivedFiles& files, Access access) : files_(files), access_(access) {}

  std::optional<MediaAnalysis> find(const std::string& sha256, MediaRole role) override;
  void keep(const std::string& sha256, MediaRole role, const MediaAnalysis& analysis) override;

 private:
  DerivedFiles& files_;
  Access access_;
};

namespace derive {

/// The deep report with no other option, as JSON. The library must outlive the result.
Derivation deep_report(Library& library, const StoredChart& chart, Language language);

}  // namespace derive

}  // namespace chartd::server
