#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "server/playtest/dismissals.hpp"
#include "server/playtest/marks.hpp"
#include "server/playtest/note_index.hpp"

// A series' marks and dismissed findings, in the lines and beats of any one of its revisions.

namespace chartd::server {

/// A revision's notes, which must last as long as the call that asks. Null if they cannot be read:
/// its marks then keep their times, and its dismissed findings their lines' numbers.
using NotesOf = std::function<const NoteIndex*(const std::string& chart)>;

struct PlacedMark {
  Mark mark;  ///< its position is in the shown revision
  double beat = 0;
  std::string chart;          ///< the revision that holds it
  std::int64_t revision = 0;  ///< the one that it was made on
  std::vector<Answer> answers;
};

struct Feedback {
  static constexpr std::int64_t kMostMarks = 1000;

  std::vector<PlacedMark> marks;  ///< by position
  std::set<Dismissal> dismissed;  ///< but for those of a line that the revision lacks

  bool is_dismissed(const ReportedFinding& finding) const {
    return dismissed.contains(dismissal_of(finding));
  }
};

/// The revisions of a series that hold marks or dismissed findings. feedback_in() asks for the
/// notes of no others, but for the shown one.
std::vector<std::string> feedback_revisions(Database& db, const std::string& series);

Feedback feedback_in(Database& db, const StoredChart& shown, const NotesOf& notes_of);

Json placed_mark_json(const PlacedMark& placed);

/// Undoes each dismissal that is this one in the shown revision.
void restore_finding(Database& db, const StoredChart& shown, const Dismissal& finding,
                     const NotesOf& notes_of);

/// Moves all that one revision holds to another of its series.
void move_feedback(Database& db, const std::string& from, const std::string& to,
                   const NotesOf& notes_of);

}  // namespace chartd::server
