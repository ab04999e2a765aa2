#include "server/playtest/revision_notes.hpp"

namespace chartd::server {

const NoteIndex* RevisionNotes::find(const std::string& chart) {
  auto known = indexes_.find(chart);
  if (known == indexes_.end()) {
    known = indexes_.emplace(chart, load_note_index(library_, chart, stop_)).first;
  }
  return known->second ? &*known->second : nullptr;
}

}  // namespace chartd::server
