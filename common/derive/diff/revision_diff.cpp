#include "common/derive/diff/revision_diff.hpp"

#include <compare>
#include <map>
#include <set>

#include "common/chart/tempo_map.hpp"

namespace chartd {
namespace {

/// Of each of a diff's lists but that of the files.
constexpr std::size_t kMaxListedInDiff = 1000;
constexpr std::int64_t kComparedFindingsPerRule = 5000;

std::vector<FileChange> file_changes(const Inspection& before, const Inspection& after) {
  struct Hashes {
    std::string before;
    std::string after;
  };
  std::map<std::string, Hashes> by_name;
  for (const PackageFile& file : before.files) by_name[file.name].before = file.sha256;
  for (const PackageFile& file : after.files) by_name[file.name].after = file.sha256;
  std::vector<FileChange> changes;
  for (const auto& [name, hashes] : by_name) {
    if (hashes.before == hashes.after) continue;
    changes.push_back(
        {.change = change_kind(!hashes.before.empty(), !hashes.after.empty()), .name = name});
  }
  return changes;
}

/// Under the keys of info.yml. The chart file's name is left out: a bare chart has any name.
Json info_fields(const PackageInfo& info) {
  return {{"name", info.name},
          {"level", info.level},
          {"charter", info.charter},
          {"composer", info.composer},
          {"illustrator", info.illustrator},
          {"music", info.music},
          {"illustration", info.illustration},
          {"difficulty", or_null(info.difficulty)},
          {"aspectRatio", info.aspect_ratio},
          {"forceAspectRatio", info.force_aspect_ratio},
          {"lineLength", info.line_length},
          {"backgroundDim", info.background_dim},
          {"offset", info.offset_seconds},
          {"useRpe170Speed", info.use_rpe170_speed},
          {"holdPartialCover", info.hold_partial_cover},
          {"noteUniformScale", info.note_uniform_scale}};
}

/// What makes two findings the same one. It leaves out the message, a note's pointer and the
/// chart's file name, since those change when a note is inserted, the tempo changes or the chart is
/// saved under another name.
struct FindingKey {
  std::string rule;
  std::string beat;
  std::optional<std::size_t> line;
  std::optional<std::size_t> layer;
  std::string file;
  std::string pointer;

  auto operator<=>(const FindingKey&) const = default;
};

struct RevisionFindings {
  std::vector<ReportedFinding> findings;
  std::string chart_file;
  /// The numbers that its lines have in the later revision. Empty if they keep theirs.
  std::vector<std::optional<std::uint32_t>> later_lines;

  FindingKey key_of(const ReportedFinding& finding) const {
    if (finding.line) {
      constexpr std::uint32_t kRemovedLine = UINT32_MAX;
      const std::size_t line = *finding.line < later_lines.size()
                                   ? later_lines[*finding.line].value_or(kRemovedLine)
                                   : *finding.line;
      return {.rule = finding.rule, .beat = finding.beat, .line = line, .layer = finding.layer};
    }
    return {.rule = finding.rule,
            .beat = finding.beat,
            .file = finding.file == chart_file ? "" : finding.file,
            .pointer = finding.pointer};
  }
};

RevisionFindings findings_of(const Inspection& revision) {
  return {.findings = make_report(revision).findings, .chart_file = revision.info.chart};
}

std::vector<ReportedFinding> only_in(const RevisionFindings& own, const RevisionFindings& other) {
  std::multiset<FindingKey> unmatched;
  for (const ReportedFinding& finding : other.findings) unmatched.insert(other.key_of(finding));
  std::vector<ReportedFinding> only;
  for (const ReportedFinding& finding : own.findings) {
    if (const auto match = unmatched.find(own.key_of(finding)); match != unmatched.end()) {
      unmatched.erase(match);
    } else if (only.size() < kMaxListedInDiff) {
      only.push_back(finding);
    }
  }
  return only;
}

Json change_json(const ChartChange& change) {
  return {{"change", to_string(change.change())},
          {"kind", change.kind},
          {"line", or_null(change.line)},
          {"layer", or_null(change.layer)},
          {"beat", change.beat ? Json(format_beat(*change.beat)) : Json()},
          {"seconds", or_null(change.seconds)},
          {"before", change.before},
          {"after", change.after}};
}

Json findings_json(const std::vector<ReportedFinding>& findings, Language language) {
  Json list = Json::array();
  for (const ReportedFinding& finding : findings) {
    list.push_back(Json(finding_to_ordered_json(finding, language)));
  }
  return list;
}

}  // namespace

Inspection inspect_for_diff(InspectRequest request) {
  request.settings.listed_findings = kComparedFindingsPerRule;
  return inspect(request);
}

RevisionDiff diff_revisions(const Inspection& before, const Inspection& after,
                            LinePairing pairing) {
  const Chart& old = before.chart.value();
  const Chart& now = after.chart.value();
  RevisionFindings earlier = findings_of(before);
  const RevisionFindings later = findings_of(after);
  RevisionDiff diff{.from = before.id, .to = after.id, .files = file_changes(before, after)};
  if (pairing == LinePairing::content) {
    diff.lines = match_lines(outline_of(old), outline_of(now));
    diff.chart = diff_charts(old, now,
                             {.lines = *diff.lines,
                              .info_before = info_fields(before.info),
                              .info_after = info_fields(after.info)},
                             kMaxListedInDiff);
    earlier.later_lines = diff.lines->later;
  } else {
    diff.chart = diff_charts(old, now, kMaxListedInDiff);
  }
  diff.new_findings = only_in(later, earlier);
  diff.gone_findings = only_in(earlier, later);
  return diff;
}

std::vector<MovedLines> moved_lines(const RevisionDiff& diff) {
  std::vector<MovedLines> runs;
  for (std::size_t from = 0; diff.lines && from < diff.lines->later.size(); ++from) {
    const std::optional<std::uint32_t> to = diff.lines->later[from];
    if (!to || *to == from) continue;
    const bool goes_on = !runs.empty() && runs.back().from + runs.back().count == from &&
                         runs.back().to + runs.back().count == *to;
    if (!goes_on) runs.push_back({.from = from, .to = *to, .count = 0});
    ++runs.back().count;
  }
  return runs;
}

std::string revision_diff_json(const RevisionDiff& diff, Language language) {
  const ChartDiff& chart = diff.chart;
  Json changes = Json::array();
  for (const ChartChange& change : chart.changes) {
    changes.push_back(change_json(change));
    if (diff.lines) changes.back()["from_line"] = or_null(change.from_line);
  }
  Json files = Json::array();
  for (const FileChange& file : diff.files) {
    files.push_back({{"change", to_string(file.change)}, {"name", file.name}});
  }
  Json json{
      {"from", diff.from},
      {"to", diff.to},
      {"clock", "chart"},
      {"counts", {{"added", chart.added}, {"removed", chart.removed}, {"changed", chart.changed}}},
      {"changes", std::move(changes)},
      {"omitted", chart.omitted()},
      {"files", std::move(files)},
      {"findings",
       {{"new", findings_json(diff.new_findings, language)},
        {"gone", findings_json(diff.gone_findings, language)}}}};
  if (diff.lines) {
    Json& moved = json["moved_lines"] = Json::array();
    for (const MovedLines& run : moved_lines(diff)) {
      moved.push_back({{"from", run.from}, {"to", run.to}, {"count", run.count}});
    }
  }
  return dump(json);
}

}  // namespace chartd
