#include <algorithm>
#include <cmath>
#include <span>

#include "common/base/iso_time.hpp"
#include "server/playtest/export.hpp"
#include "server/playtest/series/offset_advice.hpp"
#include "server/playtest/series/series_summary.hpp"

namespace chartd::server {
namespace {

constexpr std::size_t kMostChangedNotesListed = 10;
constexpr std::size_t kMostFindingsOfASpot = 10;

template <typename Item>
std::span<const Item> first_few(const std::vector<Item>& items, std::size_t most) {
  return std::span(items).first(std::min(items.size(), most));
}

class SeriesWriter {
 public:
  SeriesWriter(const SeriesSummary& summary, Language language)
      : summary_(summary),
        tally_(summary.records.tally),
        language_(language),
        players_(tally_.people().players()),
        place_of_person_(tally_.people().count()) {
    for (std::size_t place = 0; place < players_.size(); ++place) {
      place_of_person_[players_[place]->number] = place;
    }
  }

  Json write(const std::optional<ReportedTiming>& measured) const {
    std::int64_t results = 0;
    for (const auto& [number, revision] : tally_.revisions()) results += revision.carried;
    const OffsetAdvice advice = advise_on_offset(tally_.people());
    const bool is_series = tally_.query().scope == PlaytestQuery::Scope::series;
    Json json{{"chart", tally_.shown().id},
              {"clock", "music"},
              {"scope", is_series ? "series" : "revision"},
              {"runs", tally_.run_count()},
              {"results", results}};
    json["heat_map"] = heat_map_json(tally_.by_note(), tally_.notes());
    json["hardest"] = hardest_json(tally_.by_note(), tally_.notes());
    json["players"] = players();
    json["suggested_offset"] = suggested_offset_json(advice.change_ms, tally_.notes());
    json["marks"] = marks(summary_.marks);
    json["revisions"] = revisions();
    json["filters"] = filters();
    json["offset_advice"] = offset_advice_json(advice, measured, tally_.notes());
    json["hits"] = hits();
    json["changes"] = changes();
    Json& spots = json["spots"] = Json::array();
    for (const Spot& listed : summary_.spots) spots.push_back(spot(listed));
    return json;
  }

 private:
  Json players() const {
    Json list = Json::array();
    for (const Person* person : players_) {
      list.emplace_back(person->tally.to_json(person->name))
          .update(
              {{"device", or_null(person->device)}, {"calibrated", or_null(person->calibrated)}});
    }
    return list;
  }

  static Json marks(const std::vector<const PlacedMark*>& listed) {
    Json list = Json::array();
    for (const PlacedMark* placed : listed) list.push_back(placed_mark_json(*placed));
    return list;
  }

  Json revisions() const {
    Json list = Json::array();
    for (const playtest::PlayedChart& chart : summary_.records.played) {
      const auto found = tally_.revisions().find(chart.number);
      const bool is_counted = found != tally_.revisions().end();
      const RevisionTally* revision = is_counted ? &found->second : nullptr;
      list.push_back(
          {{"id", chart.id},
           {"revision", chart.revision},
           {"counted", is_counted},
           {"runs", is_counted ? revision->runs.size() : 0},
           {"results", is_counted ? revision->results : 0},
           {"carried", is_counted ? revision->carried : 0},
           {"last_played_at", is_counted ? Json(iso_time(revision->last_played_at)) : Json()}});
    }
    return list;
  }

  Json filters() const {
    Json rates = Json::array();
    for (const auto& [rate, results] : tally_.results_by_rate()) {
      rates.push_back({{"rate", rate}, {"results", results}});
    }
    Json devices = Json::array();
    for (const Person* person : tally_.people().all()) {
      devices.push_back({{"device", person->device.value_or(person->name)},
                         {"player", person->name},
                         {"results", person->all_results}});
    }
    return {{"rates", std::move(rates)}, {"devices", std::move(devices)}};
  }

  Json hits() const {
    Json json{{"total", tally_.hits().total()}};
    Json& positions = json["position"] = Json::array();
    Json& errors = json["error_ms"] = Json::array();
    Json& players = json["player"] = Json::array();
    for (const HitSample::Hit& hit : tally_.hits().by_position()) {
      positions.push_back(std::round(hit.position * 1000) / 1000);
      errors.push_back(hit.error_ms);
      players.push_back(place_of_person_[hit.person]);
    }
    return json;
  }

  Json place(Passage passage, const std::vector<std::uint32_t>& lines) const {
    const auto [start_beat, end_beat] = beats_of(passage, tally_);
    return {{"start", passage.start},
            {"end", passage.end},
            {"start_beat", start_beat},
            {"end_beat", end_beat},
            {"lines", lines}};
  }

  Json comparison(const ChangedPassage& changed) const {
    const auto side = [](const PassageTally& tally) {
      return Json{{"attempts", tally.sum.attempts},
                  {"misses", tally.sum.misses},
                  {"revisions", tally.revisions}};
    };
    Json notes = Json::array();
    for (const std::size_t note : first_few(changed.notes, kMostChangedNotesListed)) {
      notes.push_back(note_place_json(tally_.notes().entries[note]));
    }
    return {{"notes", std::move(notes)},
            {"before", side(changed.before)},
            {"after", side(changed.after)}};
  }

  Json changes() const {
    if (summary_.base == nullptr) return {};
    Json passages = Json::array();
    for (const ChangedPassage& changed : changes_since(tally_, *summary_.base)) {
      passages.emplace_back(place(changed.passage, changed.lines)).update(comparison(changed));
    }
    return {{"since", summary_.base->chart.id},
            {"revision", summary_.base->chart.revision},
            {"passages", std::move(passages)}};
  }

  Json spot(const Spot& spot) const {
    Json json = place(spot.passage, spot.lines);
    Json& reasons = json["reasons"] = Json::array();
    if (spot.has_misses) reasons.push_back("misses");
    if (spot.lean_ms) reasons.push_back("lean");
    if (spot.has_open_marks) reasons.push_back("marks");
    if (spot.change) reasons.push_back("changed");

    std::vector<std::size_t> missed_by = spot.missed_by;
    for (std::size_t& person : missed_by) person = place_of_person_[person];
    std::ranges::sort(missed_by);
    Json& findings = json["findings"] = Json::array();
    for (const ReportedFinding* finding : first_few(spot.findings, kMostFindingsOfASpot)) {
      findings.push_back(Json(finding_to_ordered_json(*finding, language_)));
    }
    json["omitted_findings"] = spot.findings.size() - findings.size();
    json["attempts"] = spot.sum.attempts;
    json["misses"] = spot.sum.misses;
    json["notes"] = missed_notes_json(spot.hardest, tally_.by_note(), tally_.notes());
    json["missed_by"] = missed_by;
    json["lean_ms"] = or_null(spot.lean_ms);
    json["marks"] = marks(spot.marks);
    json["change"] = spot.change ? comparison(*spot.change) : Json();
    return json;
  }

  const SeriesSummary& summary_;
  const SeriesTally& tally_;
  Language language_;
  std::vector<const Person*> players_;
  std::vector<std::size_t> place_of_person_;  ///< in `players_`, by a Person's number
};

}  // namespace

Json series_summary_json(const SeriesSummary& summary,
                         const std::optional<ReportedTiming>& measured, Language language) {
  return SeriesWriter(summary, language).write(measured);
}

}  // namespace chartd::server
