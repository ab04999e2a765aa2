#include "common/derive/diff/chart_diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "common/base/free_text.hpp"
#include "common/chart/event_lists.hpp"
#include "common/derive/diff/fields.hpp"

namespace chartd {
namespace {

using diff::fields_of;
using diff::key_of;

const Layer& layer_numbered(const Line& line, std::size_t number) {
  static const Layer absent;
  const auto found = std::ranges::find(line.layers, number, &Layer::origin);
  return found == line.layers.end() ? absent : *found;
}

/// Rounded to the nanosecond, since the conversion to seconds left noise in the last digits.
double offset_ms(const Chart& chart) {
  constexpr double kNanosPerSecond = 1e9;
  constexpr double kNanosPerMilli = 1e6;
  return std::round(chart.offset_seconds * kNanosPerSecond) / kNanosPerMilli;
}

void cut_texts(Json& fields) {
  for (Json& value : fields) {
    if (value.is_string())
      value = cut_text(value.get_ref<const std::string&>(), kLongestQuotedText);
  }
}

Json fields_with_counts(const Line& line) {
  std::size_t events = 0;
  for_each_list(line, [&](const auto& list, const ListId& /*id*/) { events += list.size(); });
  Json fields = fields_of(line);
  fields.update({{"notes", line.notes.size()}, {"events", events}});
  return fields;
}

/// With its father under the number that the father has now.
Json renumbered_fields(const Line& old, const LineMatch& lines) {
  Json fields = fields_of(old);
  if (!old.father) return fields;
  const std::optional<std::uint32_t> father = lines.later.at(*old.father);
  fields["father"] = father ? Json(*father) : Json(fmt::format("{} (removed)", *old.father));
  return fields;
}

std::vector<diff::TextInFont> texts_in_fonts(const Chart& chart, const Line& line) {
  std::vector<diff::TextInFont> texts;
  texts.reserve(line.text.size());
  for (const TextEvent& event : line.text) {
    texts.push_back({.event = &event,
                     .font = event.font < 0 ? std::string_view() : chart.fonts.at(event.font)});
  }
  return texts;
}

class Differ {
 public:
  Differ(const Chart& before, const Chart& after, std::size_t max_listed)
      : before_(before), after_(after), max_listed_(max_listed) {}

  ChartDiff by_index() {
    compare_timing();
    for (std::size_t i = 0; i < std::max(before_.lines.size(), after_.lines.size()); ++i)
      compare_line(i);
    return std::move(diff_);
  }

  ChartDiff by_content(const ContentComparison& given) {
    compares_fonts_ = true;
    if (given.info_before != given.info_after) {
      record({.kind = "info", .before = given.info_before, .after = given.info_after});
    }
    compare_timing();
    const LineMatch& lines = given.lines;
    for (std::size_t from = 0; from < before_.lines.size(); ++from) {
      if (lines.later[from]) continue;
      record({.kind = "line",
              .line = from,
              .from_line = from,
              .before = fields_with_counts(before_.lines[from])});
    }
    for (std::size_t index = 0; index < after_.lines.size(); ++index) {
      const Line& now = after_.lines[index];
      if (!lines.earlier[index]) {
        record({.kind = "line", .line = index, .after = fields_with_counts(now)});
        continue;
      }
      const Line& old = before_.lines[*lines.earlier[index]];
      compare_lines({.kind = "line",
                     .line = index,
                     .from_line = *lines.earlier[index],
                     .before = renumbered_fields(old, lines),
                     .after = fields_of(now)},
                    old, now);
    }
    return std::move(diff_);
  }

 private:
  void compare_timing() {
    if (before_.offset_seconds != after_.offset_seconds) {
      record({.kind = "offset",
              .before = {{"offset", offset_ms(before_)}},
              .after = {{"offset", offset_ms(after_)}}});
    }
    compare({.kind = "bpm"}, before_.tempo.changes(), after_.tempo.changes());
  }

  void compare_line(std::size_t index) {
    static const Line absent;
    const bool in_before = index < before_.lines.size();
    const bool in_after = index < after_.lines.size();
    const Line& old = in_before ? before_.lines[index] : absent;
    const Line& now = in_after ? after_.lines[index] : absent;
    compare_lines({.kind = "line",
                   .line = index,
                   .from_line = in_before ? std::optional(index) : std::nullopt,
                   .before = in_before ? fields_of(old) : Json(),
                   .after = in_after ? fields_of(now) : Json()},
                  old, now);
  }

  /// `own` has the lines' numbers, and their own fields.
  void compare_lines(const ChartChange& own, const Line& old, const Line& now) {
    const auto place = [&own](std::string_view kind, std::optional<std::size_t> layer = {}) {
      return ChartChange{
          .kind = kind, .line = own.line, .from_line = own.from_line, .layer = layer};
    };
    if (own.before != own.after) record(own);

    compare(place("note"), old.notes, now.notes);
    std::set<std::size_t> layers;
    for (const Line* line : {&old, &now}) {
      for (const Layer& layer : line->layers) layers.insert(layer.origin);
    }
    for (const std::size_t layer : layers) {
      for (const auto& [kind, list] : kLayerLists) {
        compare(place(info_of(kind).key, layer), layer_numbered(old, layer).*list,
                layer_numbered(now, layer).*list);
      }
    }
    for (const auto& [kind, list] : kExtendedLists) {
      compare(place(info_of(kind).key), old.*list, now.*list);
    }
    compare(place(info_of(EventKind::color).key), old.color, now.color);
    const ChartChange texts = place(info_of(EventKind::text).key);
    if (compares_fonts_) {
      compare(texts, texts_in_fonts(before_, old), texts_in_fonts(after_, now));
    } else {
      compare(texts, old.text, now.text);
    }
  }

  /// An item that only one chart has.
  struct Unmatched {
    double beat;
    std::function<Json()> fields;  ///< made only for those that are listed
  };

  template <typename Item>
  void compare(const ChartChange& place, const std::vector<Item>& old,
               const std::vector<Item>& now) {
    const auto sorted = [](const Chart& chart, const std::vector<Item>& items) {
      std::vector<const Item*> order;
      order.reserve(items.size());
      for (const Item& item : items) order.push_back(&item);
      std::ranges::sort(order, {}, [&](const Item* item) { return key_of(chart, *item); });
      return order;
    };
    const auto unmatched = [](const Chart& chart, const Item* item) {
      return Unmatched{.beat = std::get<0>(key_of(chart, *item)),
                       .fields = [&chart, item] { return fields_of(chart, *item); }};
    };
    const std::vector<const Item*> old_items = sorted(before_, old);
    const std::vector<const Item*> new_items = sorted(after_, now);
    std::vector<Unmatched> removed;
    std::vector<Unmatched> added;
    for (auto a = old_items.begin(), b = new_items.begin();
         a != old_items.end() || b != new_items.end();) {
      if (b == new_items.end() ||
          (a != old_items.end() && key_of(before_, **a) < key_of(after_, **b))) {
        removed.push_back(unmatched(before_, *a++));
      } else if (a == old_items.end() || key_of(after_, **b) < key_of(before_, **a)) {
        added.push_back(unmatched(after_, *b++));
      } else {
        ++a;
        ++b;
      }
    }
    pair_up(place, removed, added);
  }

  /// A removed item and an added one on the same beat count as one that changed.
  void pair_up(const ChartChange& place, const std::vector<Unmatched>& removed,
               const std::vector<Unmatched>& added) {
    for (auto a = removed.begin(), b = added.begin(); a != removed.end() || b != added.end();) {
      const bool in_before = a != removed.end() && (b == added.end() || a->beat <= b->beat);
      const bool in_after = b != added.end() && (a == removed.end() || b->beat <= a->beat);
      if (diff_.changes.size() >= max_listed_) {
        count(in_before, in_after);
      } else {
        const Chart& chart = in_after ? after_ : before_;
        const double beat = in_after ? b->beat : a->beat;
        const std::optional<std::size_t> line = in_after ? place.line : place.from_line;
        const double factor = line ? chart.lines[*line].bpm_factor : 1;
        record({.kind = place.kind,
                .line = place.line,
                .from_line = place.from_line,
                .layer = place.layer,
                .beat = beat,
                .seconds = chart.tempo.seconds_at(beat) * factor,
                .before = in_before ? a->fields() : Json(),
                .after = in_after ? b->fields() : Json()});
      }
      if (in_before) ++a;
      if (in_after) ++b;
    }
  }

  void count(bool in_before, bool in_after) {
    switch (change_kind(in_before, in_after)) {
      case ChangeKind::added: ++diff_.added; break;
      case ChangeKind::removed: ++diff_.removed; break;
      case ChangeKind::changed: ++diff_.changed; break;
    }
  }

  void record(ChartChange change) {
    count(!change.before.is_null(), !change.after.is_null());
    if (diff_.changes.size() >= max_listed_) return;
    if (!change.before.is_null() && !change.after.is_null()) {
      const Json all = change.before;
      for (const auto& [key, value] : all.items()) {
        if (change.after[key] != value) continue;
        change.before.erase(key);
        change.after.erase(key);
      }
    }
    cut_texts(change.before);
    cut_texts(change.after);
    diff_.changes.push_back(std::move(change));
  }

  const Chart& before_;
  const Chart& after_;
  std::size_t max_listed_;
  bool compares_fonts_ = false;
  ChartDiff diff_;
};

}  // namespace

ChartDiff diff_charts(const Chart& before, const Chart& after, std::size_t max_listed) {
  return Differ(before, after, max_listed).by_index();
}

ChartDiff diff_charts(const Chart& before, const Chart& after, const ContentComparison& by_content,
                      std::size_t max_listed) {
  return Differ(before, after, max_listed).by_content(by_content);
}

}  // namespace chartd
