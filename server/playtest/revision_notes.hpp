#pragma once

#include <map>
#include <optional>
#include <stop_token>
#include <string>

#include "server/library/library.hpp"
#include "server/playtest/feedback.hpp"

namespace chartd::server {

/// The note indexes that one job needs. Each is read once, and built on this thread if the cache
/// lacks it.
class RevisionNotes {
 public:
  explicit RevisionNotes(Library& library, std::stop_token stop = {})
      : library_(library), stop_(std::move(stop)) {}

  /// Null if the package cannot be read. After a stop it throws Stopped.
  const NoteIndex* find(const std::string& chart);

  /// It refers to this object.
  NotesOf finder() { return std::bind_front(&RevisionNotes::find, this); }

 private:
  Library& library_;
  std::stop_token stop_;
  std::map<std::string, std::optional<NoteIndex>> indexes_;
};

}  // namespace chartd::server
