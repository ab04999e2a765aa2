#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "common/chart/event_lists.hpp"
#include "common/findings/findings.hpp"

namespace chartd {

/// Tells where the parts of a chart are in its file, whatever the format.
struct Places {
  const Chart& chart;
  const std::string& file;

  /// `member` is a path below the line, such as "/Texture".
  Place of_line(std::size_t line, std::string_view member = "") const;
  Place of_note(std::size_t line, const Note& note) const;

  template <typename Value>
  Place of_event(std::size_t line, ListId list, const BasicEvent<Value>& event) const {
    return of_item(line, list_path(list), event.origin, event.start_beat, event.start_time,
                   list.layer);
  }

  /// Below its line, such as "/eventLayers/0/speedEvents".
  std::string list_path(ListId list) const;

  Place of_item(std::size_t line, std::string_view path, std::size_t origin, double beat,
                double seconds, std::optional<std::size_t> layer = std::nullopt) const;
};

/// As a message calls it.
FixedText name_of(NoteType type);

}  // namespace chartd
