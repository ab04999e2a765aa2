#include "server/playtest/feedback.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "common/base/iso_time.hpp"
#include "common/derive/diff/line_match.hpp"
#include "server/playtest/position_map.hpp"

namespace chartd::server {
namespace {

/// Carries places from one revision to another.
class Crossing {
 public:
  Crossing(const std::string& from, const std::string& to, const NotesOf& notes_of)
      : from_(from == to ? nullptr : notes_of(from)),
        to_(from_ == nullptr ? nullptr : notes_of(to)) {}

  double position(double seconds) {
    if (to_ == nullptr) return seconds;
    if (!positions_) positions_.emplace(*from_, *to_);
    return (*positions_)(seconds);
  }

  /// Nothing if its line is gone.
  std::optional<Dismissal> dismissal(Dismissal finding) {
    if (to_ == nullptr || !finding.line) return finding;
    if (!lines_) lines_ = match_lines(from_->outline, to_->outline).later;
    finding.line = *finding.line < lines_->size() ? (*lines_)[*finding.line] : std::nullopt;
    return finding.line ? std::optional(std::move(finding)) : std::nullopt;
  }

 private:
  const NoteIndex* from_;
  const NoteIndex* to_;  ///< null if places stay as they are
  std::optional<PositionMap> positions_;
  std::optional<std::vector<std::optional<std::uint32_t>>> lines_;
};

std::vector<PlacedMark> place_marks(Database& db, const StoredChart& shown,
                                    const NotesOf& notes_of) {
  std::map<std::string, Crossing> crossings;
  std::vector<PlacedMark> marks;
  for (HeldMark& held : playtest::series_marks(db, shown.series, Feedback::kMostMarks)) {
    Crossing& crossing =
        crossings.try_emplace(held.chart, held.chart, shown.id, notes_of).first->second;
    held.mark.position = crossing.position(held.mark.position);
    const NoteIndex* notes = notes_of(shown.id);
    marks.push_back(
        {.mark = held.mark,
         .beat = notes == nullptr ? 0 : notes->beat_at(held.mark.position),
         .chart = held.chart,
         .revision = held.revision,
         .answers = playtest::answers_to(db, {.chart = held.chart, .id = held.mark.id})});
  }
  std::ranges::sort(marks, {}, [](const PlacedMark& placed) {
    return std::tie(placed.mark.position, placed.revision, placed.mark.id);
  });
  return marks;
}

Json answer_json(const Answer& answer) {
  return {{"answer", answer.id},
          {"player", answer.player},
          {"device", or_null(answer.device)},
          {"by_host", answer.by_host},
          {"comment", answer.comment},
          {"recorded_at", iso_time(answer.recorded_at)}};
}

}  // namespace

std::vector<std::string> feedback_revisions(Database& db, const std::string& series) {
  return db.texts(R"sql(
      SELECT id FROM charts WHERE series = ?
        AND (EXISTS (SELECT 1 FROM marks WHERE chart = id AND NOT is_deleted)
             OR EXISTS (SELECT 1 FROM dismissals WHERE chart = id))
      ORDER BY number)sql",
                  series);
}

Feedback feedback_in(Database& db, const StoredChart& shown, const NotesOf& notes_of) {
  Feedback feedback{.marks = place_marks(db, shown, notes_of)};
  for (const std::string& chart : feedback_revisions(db, shown.series)) {
    Crossing crossing(chart, shown.id, notes_of);
    for (const Dismissal& held : playtest::held_dismissals(db, chart)) {
      if (auto placed = crossing.dismissal(held)) feedback.dismissed.insert(std::move(*placed));
    }
  }
  return feedback;
}

Json placed_mark_json(const PlacedMark& placed) {
  const Mark& mark = placed.mark;
  Json answers = Json::array();
  for (const Answer& answer : placed.answers) answers.push_back(answer_json(answer));
  return {{"mark", mark.id},
          {"chart", placed.chart},
          {"revision", placed.revision},
          {"player", mark.player},
          {"device", or_null(mark.device)},
          {"by_host", mark.by_host},
          {"position", mark.position},
          {"beat", format_mark_beat(placed.beat)},
          {"comment", mark.comment},
          {"recorded_at", iso_time(mark.recorded_at)},
          {"resolved_at", mark.resolved_at ? Json(iso_time(*mark.resolved_at)) : Json()},
          {"answers", std::move(answers)}};
}

void restore_finding(Database& db, const StoredChart& shown, const Dismissal& finding,
                     const NotesOf& notes_of) {
  for (const std::string& chart : feedback_revisions(db, shown.series)) {
    Crossing crossing(chart, shown.id, notes_of);
    for (const Dismissal& held : playtest::held_dismissals(db, chart)) {
      if (crossing.dismissal(held) == finding) playtest::remove_dismissal(db, chart, held);
    }
  }
}

void move_feedback(Database& db, const std::string& from, const std::string& to,
                   const NotesOf& notes_of) {
  Crossing crossing(from, to, notes_of);
  for (const Mark& mark : playtest::held_marks(db, from)) {
    playtest::move_mark(db, {.chart = from, .id = mark.id}, to, crossing.position(mark.position));
  }
  for (const Dismissal& held : playtest::held_dismissals(db, from)) {
    if (const auto placed = crossing.dismissal(held)) playtest::add_dismissal(db, to, *placed);
    playtest::remove_dismissal(db, from, held);
  }
}

}  // namespace chartd::server
