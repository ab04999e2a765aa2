#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "common/chart/chart.hpp"
#include "common/derive/diff/chart_outline.hpp"
#include "server/library/derivation.hpp"

namespace chartd::server {

class Library;

/// Where a chart's real notes are: all that playtest records need of it.
struct NoteIndex {
  struct Entry {
    std::uint32_t line = 0;
    std::uint32_t note = 0;  ///< its index in the file's order, fake ones included
    double beat = 0;
    double position = 0;      ///< seconds of the music
    double end_position = 0;  ///< equals `position` unless it is a hold
    std::uint64_t type = 0;   ///< a NoteType, widened so that the cached bytes have no padding
  };

  NoteIndex() = default;
  /// `total_offset_seconds` includes that of info.yml. After a stop it throws Stopped.
  NoteIndex(const Chart& chart, double total_offset_seconds, const std::stop_token& stop = {});

  /// Null for a note that is fake or does not exist.
  const Entry* find(std::int64_t line, std::int64_t note) const;
  /// Where one of `entries` stands among them.
  std::size_t index_of(const Entry& entry) const {
    return static_cast<std::size_t>(&entry - entries.data());
  }
  double beat_at(double position) const { return tempo.beat_at(position - offset_seconds); }

  /// For the cache, in this machine's own layout.
  std::string to_bytes() const;
  static NoteIndex from_bytes(std::string_view bytes);

  std::vector<Entry> entries;  ///< by line and note
  TempoMap tempo;
  double offset_seconds = 0;
  ChartOutline outline;

  // Where a charter changes the offset.
  std::string chart_file;
  ChartFormat format = ChartFormat::rpe;
  double own_offset_seconds = 0;  ///< without that of info.yml
};

/// The bytes of a stored chart's NoteIndex. The library must outlive the result.
Derivation derive_note_index(Library& library, const std::string& id);

/// Builds it on this thread if it is not cached. Empty if the package cannot be read. After a stop
/// it throws Stopped.
std::optional<NoteIndex> load_note_index(Library& library, const std::string& id,
                                         const std::stop_token& stop);

}  // namespace chartd::server
