#include "server/playtest/series/series_summary.hpp"

namespace chartd::server {
namespace {

const RevisionTally* base_of(const SeriesTally& tally, const SeriesRequest& request) {
  if (!request.since) return last_played_before(tally);
  const auto found = tally.revisions().find(request.since->number);
  return found == tally.revisions().end() ? nullptr : &found->second;
}

ReportedSpot::Misses reported_misses(const NoteTally& tally) {
  return {.misses = tally.misses, .attempts = tally.attempts};
}

ReportedSpot::Comment reported_comment(const PlacedMark& placed) {
  ReportedSpot::Comment comment{.said = {.player = placed.mark.player, .text = placed.mark.comment},
                                .is_resolved = placed.mark.resolved_at.has_value()};
  for (const Answer& answer : placed.answers) {
    comment.answers.push_back({.player = answer.player, .text = answer.comment});
  }
  return comment;
}

}  // namespace

SeriesSummary summarise_series(const SeriesRecords& records, const SeriesRequest& request,
                               const Report& report) {
  SeriesSummary summary{.records = records, .base = base_of(records.tally, request)};
  for (const PlacedMark& placed : records.feedback.marks) {
    if (request.query.takes(placed, request.shown)) summary.marks.push_back(&placed);
  }
  std::vector<const ReportedFinding*> findings;
  for (const ReportedFinding& finding : report.findings) {
    if (!records.feedback.is_dismissed(finding)) findings.push_back(&finding);
  }
  summary.spots = trouble_spots(
      {.tally = records.tally, .base = summary.base, .marks = summary.marks, .findings = findings});
  return summary;
}

std::vector<ReportedSpot> reported_spots(const SeriesSummary& summary) {
  const SeriesTally& tally = summary.records.tally;
  std::vector<ReportedSpot> spots;
  for (const Spot& spot : summary.spots) {
    const auto [start_beat, end_beat] = beats_of(spot.passage, tally);
    ReportedSpot& reported = spots.emplace_back(ReportedSpot{.start = spot.passage.start,
                                                             .end = spot.passage.end,
                                                             .start_beat = start_beat,
                                                             .end_beat = end_beat,
                                                             .lines = spot.lines,
                                                             .now = reported_misses(spot.sum),
                                                             .lean_ms = spot.lean_ms,
                                                             .findings = spot.findings});
    if (spot.change) {
      reported.change = {.before = reported_misses(spot.change->before.sum),
                         .after = reported_misses(spot.change->after.sum)};
    }
    for (const PlacedMark* placed : spot.marks) {
      reported.comments.push_back(reported_comment(*placed));
    }
  }
  return spots;
}

}  // namespace chartd::server
