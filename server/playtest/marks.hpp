#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/protocol/errors.hpp"
#include "server/library/catalogue.hpp"

// Marks and their answers, as they are stored. feedback.hpp places them in another revision.

namespace chartd::server {

/// A place that a player or the host has pointed at.
struct Mark {
  std::string id;
  std::string player;
  std::optional<std::string> device;
  bool by_host = false;
  double position = 0;  ///< seconds of the music
  std::string comment;
  std::int64_t recorded_at = 0;  ///< Unix seconds
  std::optional<std::int64_t> resolved_at;
};

struct Answer {
  std::string id;
  std::string player;
  std::optional<std::string> device;
  bool by_host = false;
  std::string comment;
  std::int64_t recorded_at = 0;
};

/// Names one mark. Its id is unique only within the revision that holds it.
struct MarkKey {
  std::string chart;
  std::string id;
};

struct HeldMark {
  std::string chart;          ///< the revision whose music its position is in
  std::int64_t revision = 0;  ///< the one that it was made on, which may be gone
  Mark mark;
};

/// To a quarter of a beat, since a tap on the flag is no finer.
std::string format_mark_beat(double beat);

/// The body of a request.
Outcome<Mark> decode_mark(std::string_view body, double max_position);
/// Throws BadField.
Answer read_answer(const Fields& fields);

namespace playtest {

inline constexpr std::int64_t kMostAnswers = 30;

/// Rises with each change of the series' marks, answers and dismissed findings.
std::int64_t feedback_version(Database& db, const std::string& series);
/// For the series of this chart.
void raise_feedback_version(Database& db, const std::string& chart);

/// A mark that is known only takes the new comment, and the host's only from the host. One that
/// was deleted stays so.
void put_mark(Database& db, const std::string& chart, const Mark& mark);
/// The mark of this revision if it has one with the id, else that of the newest in its series.
std::optional<MarkKey> find_mark(Database& db, const StoredChart& chart, const std::string& id);
void set_resolved(Database& db, const MarkKey& mark, bool is_resolved);
/// With its answers.
void delete_mark(Database& db, const MarkKey& mark);
/// Moves it, with its answers, to this position of another revision.
void move_mark(Database& db, const MarkKey& mark, const std::string& to_chart, double position);

/// False if the mark has kMostAnswers others. An answer that is known changes nothing.
bool add_answer(Database& db, const MarkKey& mark, const Answer& answer);
void delete_answer(Database& db, const MarkKey& mark, const std::string& answer);
/// The oldest first.
std::vector<Answer> answers_to(Database& db, const MarkKey& mark);

/// Up to `count` of a series' marks: the open ones before the resolved, and then the newest.
std::vector<HeldMark> series_marks(Database& db, const std::string& series, std::int64_t count);
/// All that a revision holds, also those that were made on a removed one.
std::vector<Mark> held_marks(Database& db, const std::string& chart);

/// Of the marks that were made on this revision, by position: up to `count` that follow
/// `previous`, or else the first ones.
std::vector<Mark> marks_after(Database& db, const std::string& chart,
                              const std::optional<Mark>& previous, std::int64_t count);
/// Whether a mark was added, changed or deleted by a later version of the chart's records.
bool has_marks_after(Database& db, const std::string& chart, std::int64_t version);
/// Up to `count` of the marks that were written last on this revision, by position.
std::vector<Mark> latest_marks(Database& db, const std::string& chart, std::int64_t count);

}  // namespace playtest
}  // namespace chartd::server
