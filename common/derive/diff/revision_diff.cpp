#include "common/derive/diff/revision_diff.hpp"

#include <map>
#include <set>

#include "common/check/report.hpp"
#include "common/derive/diff/chart_diff.hpp"

namespace chartd {
namespace {

constexpr std::size_t kMostListed = 1000;

const char* change_name(bool was, bool is) {
  return was && is ? "changed" : is ? "added" : "removed";
}

Json change_json(const ChartChange& change) {
  return {{"change", change_name(!change.before.is_null(), !change.after.is_null())},
          {"kind", change.kind},
          {"line", or_null(change.line)},
          {"layer", or_null(change.layer)},
          {"beat", change.beat ? Json(format_beat(*change.beat)) : Json()},
          {"seconds", or_null(change.seconds)},
          {"before", change.before},
          {"after", change.after}};
}

Json file_changes(const Inspection& before, const Inspection& after) {
  std::map<std::string, std::array<std::string, 2>> hashes;
  for (const PackageFile& file : before.files) hashes[file.name][0] = file.sha256;
  for (const PackageFile& file : after.files) hashes[file.name][1] = file.sha256;
  Json changes = Json::array();
  for (const auto& [name, pair] : hashes) {
    if (pair[0] == pair[1]) continue;
    changes.push_back(
        {{"change", change_name(!pair[0].empty(), !pair[1].empty())}, {"name", name}});
  }
  return changes;
}

/// A revision's findings, as its report lists them.
struct Listed {
  Json findings;
  std::string chart_file;

  Listed(const Inspection& revision, Language language)
      : findings(Json::parse(report_json(revision, {.language = language})).at("findings")),
        chart_file(revision.info.chart) {}

  /// Not by message, by a note's pointer or by the chart's file name, which shift when a note is
  /// inserted, the tempo changes or the chart is saved under another name.
  std::string identity_of(const Json& finding) const {
    const auto field = [&](const char* key) { return finding.value(key, Json()); };
    if (!field("line").is_null()) {
      return dump({field("rule"), field("line"), field("layer"), field("beat")});
    }
    const Json file = field("file") == chart_file ? Json() : field("file");
    return dump({field("rule"), field("pointer"), field("beat"), file});
  }
};

Json only_in(const Listed& own, const Listed& other) {
  std::multiset<std::string> unmatched;
  for (const Json& finding : other.findings) unmatched.insert(other.identity_of(finding));
  Json only = Json::array();
  for (const Json& finding : own.findings) {
    if (!unmatched.extract(own.identity_of(finding)) && only.size() < kMostListed) {
      only.push_back(finding);
    }
  }
  return only;
}

}  // namespace

Inspection inspect_for_diff(InspectRequest request) {
  request.settings.listed_findings = 5000;
  return inspect(request);
}

std::string revision_diff_json(const Inspection& before, const Inspection& after,
                               Language language) {
  const ChartDiff diff = diff_charts(*before.chart, *after.chart, kMostListed);
  Json changes = Json::array();
  for (const ChartChange& change : diff.changes) changes.push_back(change_json(change));
  const Listed old(before, language);
  const Listed now(after, language);
  return dump(
      {{"from", before.id},
       {"to", after.id},
       {"counts", {{"added", diff.added}, {"removed", diff.removed}, {"changed", diff.changed}}},
       {"changes", std::move(changes)},
       {"omitted", diff.added + diff.removed + diff.changed - diff.changes.size()},
       {"files", file_changes(before, after)},
       {"findings", {{"new", only_in(now, old)}, {"gone", only_in(old, now)}}}});
}

}  // namespace chartd
