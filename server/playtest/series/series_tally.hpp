#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "server/library/catalogue.hpp"
#include "server/playtest/series/hit_sample.hpp"
#include "server/playtest/series/people.hpp"
#include "server/playtest/series/placement.hpp"
#include "server/playtest/series/query.hpp"
#include "server/playtest/tallies.hpp"

namespace chartd::server {

/// One revision's results, on its own notes.
struct RevisionTally {
  /// The sum over its notes that lie in a passage of the shown revision.
  NoteTally sum_in(Passage passage) const;
  std::span<const Placement::Difference> differences_in(Passage passage) const;

  StoredChart chart;
  std::shared_ptr<const NoteIndex> notes;
  Placement placement;
  bool has_shown_music = false;
  std::vector<std::uint32_t> notes_by_position;  ///< by where they lie in the shown revision

  std::int64_t version = 0;         ///< of the last results that were added
  std::int64_t last_played_at = 0;  ///< whatever the query; 0 if it has no results

  // Of the results that the query takes.
  std::vector<NoteTally> by_note;
  std::set<std::string> runs;
  std::int64_t results = 0;
  std::int64_t carried = 0;  ///< those on notes that the shown revision has too
};

/// The results of several revisions, in the lines and beats of one of them: the shown one. A result
/// counts if the query takes it, and the shown revision has its note. They may come in any order.
class SeriesTally {
 public:
  /// By chart number, the newest first.
  using Revisions = std::map<std::int64_t, RevisionTally, std::greater<>>;

  SeriesTally(StoredChart shown, std::shared_ptr<const NoteIndex> notes, PlaytestQuery query);

  RevisionTally& add_revision(const StoredChart& chart, std::shared_ptr<const NoteIndex> notes);
  /// Null if it was not added.
  RevisionTally* find_revision(std::int64_t chart_number);
  void add(RevisionTally& revision, const NoteResult& result);

  const StoredChart& shown() const { return shown_; }
  const NoteIndex& notes() const { return *notes_; }
  const PlaytestQuery& query() const { return query_; }
  const Revisions& revisions() const { return revisions_; }

  // A note is an index into notes().entries.
  std::span<const NoteTally> by_note() const { return by_note_; }
  /// The numbers of the people who have missed it.
  const std::vector<std::size_t>& missed_by(std::size_t note) const { return missed_by_[note]; }
  /// By position.
  std::span<const std::size_t> notes_in(Passage passage) const;

  const People& people() const { return people_; }
  const HitSample& hits() const { return hits_; }
  std::size_t run_count() const { return runs_.size(); }
  /// Of all results, whatever the query.
  const std::map<double, std::int64_t>& results_by_rate() const { return results_by_rate_; }

  /// Roughly, and without the note indexes.
  std::size_t bytes() const;

 private:
  void add_timed_hit(const RevisionTally& revision, const NoteResult& result,
                     const NoteIndex::Entry& played, const NoteIndex::Entry& now, Person& person);

  StoredChart shown_;
  std::shared_ptr<const NoteIndex> notes_;
  PlaytestQuery query_;
  std::vector<std::size_t> notes_by_position_;
  Revisions revisions_;

  std::vector<NoteTally> by_note_;
  std::vector<std::vector<std::size_t>> missed_by_;
  People people_;
  HitSample hits_;
  std::set<std::string> runs_;
  std::map<double, std::int64_t> results_by_rate_;
};

/// Of its start and its end, as RPE shows them. An end that is on no note is rounded.
std::pair<std::string, std::string> beats_of(Passage passage, const SeriesTally& tally);

}  // namespace chartd::server
