#include "common/derive/diff/line_match.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <numeric>
#include <tuple>
#include <unordered_map>
#include <utility>

namespace chartd {
namespace {

using HashList = std::vector<std::uint64_t>;
using LineKey = std::uint64_t ChartOutline::Line::*;
using LinesByHash = std::unordered_map<std::uint64_t, std::vector<std::uint32_t>>;

// These two keep the search linear. What more lines share tells little about any of them.
constexpr std::size_t kMostLinesOfAHash = 32;
constexpr std::size_t kMostCandidates = 8;
/// Against 1 for having the same events, and 1 for having the same notes.
constexpr double kWeightOfName = 0.5;

/// How much two sorted lists have in common.
struct Overlap {
  Overlap(std::span<const std::uint64_t> first, std::span<const std::uint64_t> second)
      : smaller(std::min(first.size(), second.size())),
        larger(std::max(first.size(), second.size())) {
    for (auto a = first.begin(), b = second.begin(); a != first.end() && b != second.end();) {
      const std::uint64_t lowest = std::min(*a, *b);
      if (*a == *b) ++shared;
      if (*a == lowest) ++a;
      if (*b == lowest) ++b;
    }
  }

  /// Dice's coefficient: from 0 to 1.
  double likeness() const {
    return shared == 0 ? 0
                       : 2 * static_cast<double>(shared) / static_cast<double>(smaller + larger);
  }
  bool covers_half_of(std::size_t count) const { return shared > 0 && 2 * shared >= count; }

  std::size_t smaller;
  std::size_t larger;
  std::size_t shared = 0;
};

/// Whether two lines with these notes are one. Any two may have a few in common.
bool rules_out_chance(const Overlap& notes, bool is_in_place) {
  constexpr std::size_t kManyNotes = 8;
  constexpr std::size_t kSomeNotes = 3;
  if (notes.shared >= kManyNotes) return notes.covers_half_of(notes.smaller);
  const bool are_nearly_all = notes.shared > 0 && 4 * notes.shared >= 3 * notes.larger;
  return are_nearly_all && (notes.shared >= kSomeNotes || is_in_place);
}

/// A full sample tells nothing about the hashes above its highest, so those are left out of both.
Overlap sample_overlap(std::span<const std::uint64_t> a, std::span<const std::uint64_t> b) {
  std::uint64_t highest = UINT64_MAX;
  for (const auto sample : {a, b}) {
    if (sample.size() == ChartOutline::kMostSampledEvents)
      highest = std::min(highest, sample.back());
  }
  const auto cut = [highest](std::span<const std::uint64_t> sample) {
    return sample.first(std::ranges::upper_bound(sample, highest) - sample.begin());
  };
  return {cut(a), cut(b)};
}

LinesByHash lines_by(const ChartOutline& outline, LineKey key) {
  LinesByHash lines;
  for (std::uint32_t line = 0; line < outline.lines.size(); ++line) {
    lines[outline.lines[line].*key].push_back(line);
  }
  return lines;
}

/// The sorted hashes of the notes of each line that has no partner yet.
std::vector<HashList> notes_of_unpaired(const ChartOutline& outline,
                                        const std::vector<std::optional<std::uint32_t>>& partners) {
  std::vector<HashList> notes(outline.lines.size());
  for (std::size_t line = 0; line < notes.size(); ++line) {
    if (partners[line]) continue;
    for (const auto& note : outline.notes_of(outline.lines[line]))
      notes[line].push_back(note.content);
    std::ranges::sort(notes[line]);
  }
  return notes;
}

/// Pairs lines in passes, from the surest evidence to the weakest.
class LineMatcher {
 public:
  LineMatcher(const ChartOutline& before, const ChartOutline& after)
      : before_(before), after_(after) {
    match_.later.resize(before.lines.size());
    match_.earlier.resize(after.lines.size());
    match_.is_sure.resize(before.lines.size());
  }

  LineMatch run() {
    pair_unique(&ChartOutline::Line::content);
    pair_equal_neighbours();
    pair_unique(&ChartOutline::Line::events);
    pair_equal_in_large_groups();
    pair_alike();
    return std::move(match_);
  }

 private:
  struct Candidate {
    std::uint32_t old = 0;
    std::uint32_t now = 0;
    double score = 0;
    std::int64_t distance = 0;  ///< in lines, from where it was expected
    bool is_sure = false;
  };

  bool are_free(std::int64_t old, std::int64_t now) const {
    return old >= 0 && old < std::ssize(match_.later) && !match_.later[old] && now >= 0 &&
           now < std::ssize(match_.earlier) && !match_.earlier[now];
  }

  void pair(std::int64_t old, std::int64_t now, bool is_sure) {
    match_.later[old] = static_cast<std::uint32_t>(now);
    match_.earlier[now] = static_cast<std::uint32_t>(old);
    match_.is_sure[old] = is_sure;
  }

  /// The lines that are alone with their key, in both revisions.
  void pair_unique(LineKey key) {
    const LinesByHash later = lines_by(after_, key);
    for (const auto& [hash, old] : lines_by(before_, key)) {
      const auto now = later.find(hash);
      if (old.size() > 1 || now == later.end() || now->second.size() > 1) continue;
      if (are_free(old[0], now->second[0])) pair(old[0], now->second[0], /*is_sure=*/true);
    }
  }

  /// Lines that have twins go with their neighbours, or with an end of the list.
  void pair_equal_neighbours() {
    const auto sweep = [this](std::int64_t old, std::int64_t now, int step) {
      for (; old >= 0 && old < std::ssize(before_.lines); old += step, now += step) {
        if (are_free(old, now) && before_.lines[old].content == after_.lines[now].content) {
          pair(old, now, /*is_sure=*/true);
        }
        if (match_.later[old]) now = *match_.later[old];
      }
    };
    sweep(0, 0, 1);
    sweep(std::ssize(before_.lines) - 1, std::ssize(after_.lines) - 1, -1);
  }

  /// In their order, the twins that are too many for pair_alike() to consider.
  void pair_equal_in_large_groups() {
    LinesByHash later = lines_by(after_, &ChartOutline::Line::content);
    for (auto& [hash, old] : lines_by(before_, &ChartOutline::Line::content)) {
      std::vector<std::uint32_t>& now = later[hash];
      std::erase_if(old, [this](std::uint32_t line) { return match_.later[line].has_value(); });
      std::erase_if(now, [this](std::uint32_t line) { return match_.earlier[line].has_value(); });
      if (now.size() <= kMostCandidates) continue;
      for (std::size_t i = 0; i < std::min(old.size(), now.size()); ++i) {
        pair(old[i], now[i], /*is_sure=*/true);
      }
    }
  }

  void pair_alike() {
    old_notes_ = notes_of_unpaired(before_, match_.later);
    new_notes_ = notes_of_unpaired(after_, match_.earlier);
    old_names_ = lines_by(before_, &ChartOutline::Line::name);
    new_names_ = lines_by(after_, &ChartOutline::Line::name);
    LinesByHash holders;
    for (std::uint32_t now = 0; now < after_.lines.size(); ++now) {
      if (match_.earlier[now]) continue;
      for (const auto hash : features_of(after_, now, new_notes_)) holders[hash].push_back(now);
    }

    std::vector<Candidate> candidates;
    std::int64_t expected = 0;
    for (std::uint32_t old = 0; old < before_.lines.size(); ++old, ++expected) {
      if (match_.later[old]) {
        expected = *match_.later[old];
        continue;
      }
      std::vector<std::uint32_t> likely = likely_partners(old, holders);
      if (are_free(old, expected)) likely.push_back(static_cast<std::uint32_t>(expected));
      for (const std::uint32_t now : likely) {
        if (const auto candidate = weigh(old, now, expected)) candidates.push_back(*candidate);
      }
    }
    std::ranges::sort(candidates, {}, [](const Candidate& candidate) {
      return std::tuple(-candidate.score, candidate.distance, candidate.old, candidate.now);
    });
    for (const Candidate& best : candidates) {
      if (are_free(best.old, best.now)) pair(best.old, best.now, best.is_sure);
    }
  }

  static HashList features_of(const ChartOutline& outline, std::uint32_t index,
                              const std::vector<HashList>& notes) {
    const ChartOutline::Line& line = outline.lines[index];
    const auto samples = outline.samples_of(line);
    HashList features = notes[index];
    features.insert(features.end(), samples.begin(), samples.end());
    features.insert(features.end(), {line.name, line.content});
    std::ranges::sort(features);
    features.erase(std::ranges::unique(features).begin(), features.end());
    return features;
  }

  /// The later lines that share the most with this one.
  std::vector<std::uint32_t> likely_partners(std::uint32_t old, const LinesByHash& holders) const {
    std::map<std::uint32_t, int> shared;
    for (const std::uint64_t hash : features_of(before_, old, old_notes_)) {
      const auto lines = holders.find(hash);
      if (lines == holders.end() || lines->second.size() > kMostLinesOfAHash) continue;
      for (const std::uint32_t now : lines->second) ++shared[now];
    }
    std::vector<std::uint32_t> likely;
    likely.reserve(shared.size());
    for (const auto& [now, count] : shared) likely.push_back(now);
    std::ranges::stable_sort(likely, {}, [&](std::uint32_t now) { return -shared.at(now); });
    likely.resize(std::min(likely.size(), kMostCandidates));
    return likely;
  }

  /// Empty if the two have too little in common to be one line.
  std::optional<Candidate> weigh(std::uint32_t old, std::uint32_t now,
                                 std::int64_t expected) const {
    const ChartOutline::Line& a = before_.lines[old];
    const ChartOutline::Line& b = after_.lines[now];
    const Overlap events = sample_overlap(before_.samples_of(a), after_.samples_of(b));
    const Overlap notes(old_notes_[old], new_notes_[now]);
    const bool has_same_name = a.name == b.name;
    const bool has_own_name =
        has_same_name && old_names_.at(a.name).size() == 1 && new_names_.at(b.name).size() == 1;
    const bool is_in_place = has_same_name && now == expected;
    const bool is_equal = a.content == b.content;
    if (!is_equal && !has_own_name && !is_in_place && !events.covers_half_of(events.smaller) &&
        !notes.covers_half_of(notes.smaller)) {
      return std::nullopt;
    }
    return Candidate{.old = old,
                     .now = now,
                     .score = events.likeness() + notes.likeness() + (is_equal ? 1 : 0) +
                              (has_same_name ? kWeightOfName : 0) +
                              (has_own_name ? kWeightOfName : 0),
                     .distance = std::abs(now - expected),
                     .is_sure = is_equal || rules_out_chance(notes, is_in_place)};
  }

  const ChartOutline& before_;
  const ChartOutline& after_;
  LineMatch match_;
  std::vector<HashList> old_notes_;
  std::vector<HashList> new_notes_;
  LinesByHash old_names_;
  LinesByHash new_names_;
};

/// The indexes of a line's notes in `outline.notes`.
std::vector<std::uint32_t> note_indexes(const ChartOutline::Line& line) {
  std::vector<std::uint32_t> indexes(line.note_count);
  std::iota(indexes.begin(), indexes.end(), line.first_note);
  return indexes;
}

}  // namespace

LineMatch match_lines(const ChartOutline& before, const ChartOutline& after) {
  return LineMatcher(before, after).run();
}

std::vector<std::optional<std::uint32_t>> match_notes(const ChartOutline& before,
                                                      const ChartOutline& after,
                                                      const LineMatch& lines) {
  const auto old_content = [&](std::uint32_t note) { return before.notes[note].content; };
  const auto new_content = [&](std::uint32_t note) { return after.notes[note].content; };
  std::vector<std::optional<std::uint32_t>> later(before.notes.size());
  for (std::size_t line = 0; line < before.lines.size(); ++line) {
    if (!lines.later[line]) continue;
    std::vector<std::uint32_t> old = note_indexes(before.lines[line]);
    std::vector<std::uint32_t> now = note_indexes(after.lines[*lines.later[line]]);
    // Most lines have not changed, and need no sorting.
    if (!std::ranges::equal(old, now, {}, old_content, new_content)) {
      std::ranges::stable_sort(old, {}, old_content);
      std::ranges::stable_sort(now, {}, new_content);
    }
    for (auto a = old.begin(), b = now.begin(); a != old.end() && b != now.end();) {
      const ChartOutline::Note& earlier_note = before.notes[*a];
      const ChartOutline::Note& later_note = after.notes[*b];
      if (earlier_note.content == later_note.content &&
          (lines.is_sure[line] || earlier_note.approach == later_note.approach)) {
        later[*a] = *b;
      }
      if (earlier_note.content <= later_note.content) ++a;
      if (later_note.content <= earlier_note.content) ++b;
    }
  }
  return later;
}

}  // namespace chartd
