#include "server/playtest/series/passage.hpp"

namespace chartd::server {
namespace {

/// So that a cut leaves no sliver, it lies at least this share of the longest length in.
constexpr double kEarliestCut = 0.4;

std::vector<Passage> without_overlaps(std::vector<Passage> parts) {
  std::ranges::sort(parts, {}, &Passage::start);
  std::vector<Passage> merged;
  for (const Passage& part : parts) {
    if (merged.empty() || part.start > merged.back().end) {
      merged.push_back(part);
    } else {
      merged.back().end = std::max(merged.back().end, part.end);
    }
  }
  return merged;
}

/// How many of the parts make up the first passage.
std::size_t count_to_join(std::span<const Passage> parts, const JoiningRule& rule) {
  std::size_t cut = 0;
  double gap_at_cut = 0;
  for (std::size_t next = 1; next < parts.size(); ++next) {
    const double gap = parts[next].start - parts[next - 1].end;
    if (gap > rule.widest_gap) return next;
    const bool is_too_long = parts[next].end - parts[0].start > rule.longest;
    const bool may_cut = parts[next - 1].end - parts[0].start >= kEarliestCut * rule.longest;
    if (may_cut && gap >= gap_at_cut) {
      cut = next;
      gap_at_cut = gap;
    }
    if (is_too_long && cut > 0) return cut;
  }
  return parts.size();
}

}  // namespace

std::vector<Passage> join_passages(std::vector<Passage> parts, const JoiningRule& rule) {
  parts = without_overlaps(std::move(parts));
  std::vector<Passage> passages;
  for (std::span<const Passage> rest = parts; !rest.empty();) {
    const std::size_t count = count_to_join(rest, rule);
    passages.push_back({.start = rest.front().start, .end = rest[count - 1].end});
    rest = rest.subspan(count);
  }
  return passages;
}

}  // namespace chartd::server
