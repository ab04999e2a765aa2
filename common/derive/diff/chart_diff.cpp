#include "common/derive/diff/chart_diff.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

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

/// As the file has it: the way through seconds leaves noise in the last digits.
double offset_ms(const Chart& chart) { return std::round(chart.offset_seconds * 1e9) / 1e6; }

class Differ {
 public:
  Differ(const Chart& before, const Chart& after, std::size_t most_listed)
      : before_(before), after_(after), most_listed_(most_listed) {}

  ChartDiff run() {
    if (before_.offset_seconds != after_.offset_seconds) {
      record({.kind = "offset",
              .before = {{"offset", offset_ms(before_)}},
              .after = {{"offset", offset_ms(after_)}}});
    }
    compare({.kind = "bpm"}, before_.tempo.changes(), after_.tempo.changes());
    for (std::size_t i = 0; i < std::max(before_.lines.size(), after_.lines.size()); ++i)
      compare_line(i);
    return std::move(diff_);
  }

 private:
  void compare_line(std::size_t index) {
    static const Line absent;
    const bool was = index < before_.lines.size(), is = index < after_.lines.size();
    const Line& old = was ? before_.lines[index] : absent;
    const Line& now = is ? after_.lines[index] : absent;
    ChartChange own{
        "line", index, {}, {}, {}, was ? fields_of(old) : Json(), is ? fields_of(now) : Json()};
    if (own.before != own.after) record(std::move(own));

    compare({"note", index}, old.notes, now.notes);
    std::set<std::size_t> layers;
    for (const Line* line : {&old, &now}) {
      for (const Layer& layer : line->layers) layers.insert(layer.origin);
    }
    for (const std::size_t layer : layers) {
      for (const auto& [kind, list] : kLayerLists) {
        compare({info_of(kind).key, index, layer}, layer_numbered(old, layer).*list,
                layer_numbered(now, layer).*list);
      }
    }
    for (const auto& [kind, list] : kExtendedLists) {
      compare({info_of(kind).key, index}, old.*list, now.*list);
    }
    compare({info_of(EventKind::color).key, index}, old.color, now.color);
    compare({info_of(EventKind::text).key, index}, old.text, now.text);
  }

  /// An item that only one chart has.
  struct Odd {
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
    const auto odd = [](const Chart& chart, const Item* item) {
      return Odd{std::get<0>(key_of(chart, *item)),
                 [&chart, item] { return fields_of(chart, *item); }};
    };
    const std::vector<const Item*> olds = sorted(before_, old), nows = sorted(after_, now);
    std::vector<Odd> gone, come;
    for (auto a = olds.begin(), b = nows.begin(); a != olds.end() || b != nows.end();) {
      if (b == nows.end() || (a != olds.end() && key_of(before_, **a) < key_of(after_, **b))) {
        gone.push_back(odd(before_, *a++));
      } else if (a == olds.end() || key_of(after_, **b) < key_of(before_, **a)) {
        come.push_back(odd(after_, *b++));
      } else {
        ++a, ++b;
      }
    }
    pair_up(place, gone, come);
  }

  /// One gone and one come on the same beat count as one that changed.
  void pair_up(const ChartChange& place, const std::vector<Odd>& gone,
               const std::vector<Odd>& come) {
    for (auto a = gone.begin(), b = come.begin(); a != gone.end() || b != come.end();) {
      const bool was = a != gone.end() && (b == come.end() || a->beat <= b->beat);
      const bool is = b != come.end() && (a == gone.end() || b->beat <= a->beat);
      if (diff_.changes.size() >= most_listed_) {
        count(was, is);
      } else {
        const Chart& chart = is ? after_ : before_;
        const double beat = is ? b->beat : a->beat;
        const double factor = place.line ? chart.lines[*place.line].bpm_factor : 1;
        record({place.kind, place.line, place.layer, beat, chart.tempo.seconds_at(beat) * factor,
                was ? a->fields() : Json(), is ? b->fields() : Json()});
      }
      if (was) ++a;
      if (is) ++b;
    }
  }

  void count(bool was, bool is) {
    ++(was && is ? diff_.changed : is ? diff_.added : diff_.removed);
  }

  void record(ChartChange change) {
    count(!change.before.is_null(), !change.after.is_null());
    if (diff_.changes.size() >= most_listed_) return;
    if (!change.before.is_null() && !change.after.is_null()) {
      const Json all = change.before;
      for (const auto& [key, value] : all.items()) {
        if (change.after[key] != value) continue;
        change.before.erase(key);
        change.after.erase(key);
      }
    }
    diff_.changes.push_back(std::move(change));
  }

  const Chart& before_;
  const Chart& after_;
  std::size_t most_listed_;
  ChartDiff diff_;
};

}  // namespace

ChartDiff diff_charts(const Chart& before, const Chart& after, std::size_t most_listed) {
  return Differ(before, after, most_listed).run();
}

}  // namespace chartd
