#pragma once

#include <array>
#include <vector>

#include "server/playtest/note_index.hpp"

namespace chartd::server {

/// Finds a place of one revision in another. A place keeps its beat, so it moves with the notes
/// when the tempo or the offset changes. But where the notes around it have kept their times and
/// got other beats, as after a BPM was doubled, it keeps its time too.
class PositionMap {
 public:
  /// Both must outlive it.
  PositionMap(const NoteIndex& from, const NoteIndex& to);

  /// Both are seconds of the music.
  double operator()(double position) const;

 private:
  /// With the same beat, the same chart time, and the same time in the music.
  std::array<double, 3> candidates(double position) const;

  const NoteIndex& from_;
  const NoteIndex& to_;
  std::vector<double> from_positions_;  ///< of the notes, in order
  std::vector<double> to_positions_;
};

}  // namespace chartd::server
