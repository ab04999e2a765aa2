#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/playtest/note_index.hpp"
#include "server/playtest/series/passage.hpp"

namespace chartd::server {

/// The notes of a revision that was played, in the terms of the one that is shown. A note is an
/// index into the entries of its revision's NoteIndex.
struct Placement {
  Placement(const NoteIndex& played, const NoteIndex& shown);

  struct Place {
    std::optional<std::uint32_t> same_note;  ///< empty if the note was changed or removed
    double position = 0;                     ///< in the shown revision
  };

  /// A note that only one of the two has, or that comes to the player in another way.
  struct Difference {
    Passage passage;
    std::optional<std::uint32_t> line;  ///< in the shown revision, unless it was removed
    std::optional<std::uint32_t> shown_note;
    std::optional<std::uint32_t> lost_note;  ///< the played one, if the shown revision lacks it

    double position() const { return passage.start; }
  };

  std::vector<Place> places;            ///< by played note
  std::vector<Difference> differences;  ///< by position
};

}  // namespace chartd::server
