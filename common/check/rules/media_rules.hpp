#pragma once

#include <future>
#include <optional>

#include "common/check/inspection.hpp"
#include "common/check/media_analysis.hpp"
#include "common/package/package.hpp"

namespace chartd {

/// The deep check's decoding. The music is decoded on a thread of its own, from start() until
/// finish(), so that the other rules run meanwhile. Both throw Stopped once a stop is requested.
class MediaRules {
 public:
  MediaRules(const InspectRequest& request, Inspection& inspection)
      : request_(request), inspection_(inspection) {}

  /// A package's only sound is nearly always its music. This begins to unpack and decode it before
  /// the chart, which would say so, is read. It leaves it to the check to report a bad package.
  void anticipate();

  /// As Package::open(), but the anticipated file is not unpacked a second time.
  ByteSource open(const Package& package, const Package::File& file) const;

  /// Also checks the pictures and hit sounds. Call it once the files in use are marked.
  void start(const Package& package);

  /// The music's onsets, if all of it could be decoded.
  std::optional<Onsets> finish();

 private:
  void start_music(const Package& package, const PackageFile& file);
  std::future<MediaAnalysis> analyse_music(std::shared_future<std::string> bytes) const;
  void check_file(const Package& package, const PackageFile& file, MediaRole role);
  std::optional<MediaAnalysis> find_cached(const PackageFile& file, MediaRole role) const;
  void keep(const PackageFile& file, MediaRole role, const MediaAnalysis& analysis) const;
  void report(const PackageFile& file, MediaRole role, const MediaAnalysis& analysis);

  const InspectRequest& request_;
  Inspection& inspection_;
  PackageFile music_file_;
  std::optional<MediaAnalysis> music_;
  std::future<MediaAnalysis> decoding_music_;
  std::optional<std::string> anticipated_name_;
  std::shared_future<std::string> anticipated_bytes_;
  std::future<MediaAnalysis> decoding_anticipated_;
};

}  // namespace chartd
