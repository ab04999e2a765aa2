#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "common/chart/chart.hpp"

namespace chartd {

/// Hashes of a chart's lines and notes: enough to find them again in another revision, without
/// reading the chart. No hash depends on a line's number, the order in the file, or the offset.
struct ChartOutline {
  /// Of a line's events, only those with the lowest hashes are kept, as a sample.
  static constexpr std::size_t kMostSampledEvents = 64;

  struct Line {
    std::uint64_t content = 0;  ///< all of it, and its fathers' events
    std::uint64_t events = 0;   ///< its own and its fathers'
    std::uint64_t name = 0;
    std::uint32_t first_note = 0;
    std::uint32_t note_count = 0;
    std::uint32_t first_sample = 0;
    std::uint32_t sample_count = 0;
  };

  struct Note {
    std::uint64_t content = 0;  ///< its beat, and every other field
    /// How it comes to the player: the BPM there, and what its line and the line's fathers do in
    /// the second before.
    std::uint64_t approach = 0;
  };

  /// In the file's order, fake ones included.
  std::span<const Note> notes_of(const Line& line) const {
    return std::span(notes).subspan(line.first_note, line.note_count);
  }
  /// Sorted.
  std::span<const std::uint64_t> samples_of(const Line& line) const {
    return std::span(event_samples).subspan(line.first_sample, line.sample_count);
  }

  std::vector<Line> lines;
  std::vector<Note> notes;
  std::vector<std::uint64_t> event_samples;
};

/// After a stop it throws Stopped.
ChartOutline outline_of(const Chart& chart, const std::stop_token& stop = {});

}  // namespace chartd
