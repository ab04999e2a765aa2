#include "common/derive/diff/chart_outline.hpp"

#include <algorithm>

#include "common/base/stop.hpp"
#include "common/chart/event_lists.hpp"
#include "common/derive/diff/content_hash.hpp"
#include "common/derive/diff/fields.hpp"

namespace chartd {
namespace {

using diff::hash_of;

/// About a second. At a round BPM an event often ends just one second before a note, and rounding
/// would then decide whether it counts.
constexpr double kApproachSeconds = 0.977;
constexpr int kMostFathersFollowed = 8;

template <typename AnyEvent>
std::uint64_t event_hash(const Chart& chart, EventKind kind, const AnyEvent& event) {
  return hash_of(kind, diff::key_of(chart, event));
}

/// One list of events that moves a line's notes, with the hash of any stretch of it at hand.
class MovingList {
 public:
  MovingList(const Chart& chart, EventKind kind, const Events& events)
      : kind_(kind), events_(&events) {
    sums_.reserve(events.size() + 1);
    sums_.push_back(0);
    for (const Event& event : events)
      sums_.push_back(sums_.back() + event_hash(chart, kind, event));
  }

  bool moves_children() const {
    return kind_ == EventKind::move_x || kind_ == EventKind::move_y || kind_ == EventKind::rotate;
  }

  /// Of an event that is over by `start`, or is level, only the value that it holds counts.
  std::uint64_t hash_between(double start, double end) const {
    const Events& events = *events_;
    const auto first = std::ranges::upper_bound(events, start, {}, &Event::start_time);
    const auto last = std::ranges::lower_bound(first, events.end(), end, {}, &Event::start_time);
    const auto sum_before = [&](auto event) { return sums_[event - events.begin()]; };
    if (first == events.begin()) return sum_before(last);
    const Event& ruling = *(first - 1);
    if (ruling.end_time > start && ruling.start != ruling.end) {
      return sum_before(last) - sum_before(first - 1);
    }
    return sum_before(last) - sum_before(first) + hash_of(kind_, ruling.end);
  }

 private:
  EventKind kind_;
  const Events* events_;
  std::vector<std::uint64_t> sums_;
};

std::uint64_t controls_hash(const Line& line) {
  diff::ContentHash hash;
  for (const ControlKind& kind : kControlKinds) {
    hash.add((line.*kind.control).size());
    for (const ControlNode& node : line.*kind.control) {
      hash.add(std::tie(node.distance, node.value, node.easing));
    }
  }
  return hash.value();
}

/// The settings of a line that change how its notes come.
std::uint64_t note_settings_hash(const Line& line) {
  return hash_of(line.bpm_factor, line.rotate_with_father, line.is_cover,
                 line.integrate_speed_easings, controls_hash(line));
}

double bpm_at(const TempoMap& tempo, double beat) {
  const std::vector<TempoChange>& changes = tempo.changes();
  const auto next = std::ranges::upper_bound(changes, beat, {}, &TempoChange::beat);
  return (next == changes.begin() ? *next : *(next - 1)).bpm;
}

class Outliner {
 public:
  Outliner(const Chart& chart, const std::stop_token& stop) : chart_(chart), stop_(stop) {}

  ChartOutline run() {
    for (const Line& line : chart_.lines) add_events(line);
    for (std::size_t index = 0; index < chart_.lines.size(); ++index) add_notes(index);
    return std::move(outline_);
  }

 private:
  struct OwnEvents {
    std::uint64_t hash = 0;
    std::vector<MovingList> moving;
  };

  void add_events(const Line& line) {
    throw_if_stopped(stop_);
    OwnEvents& own = own_events_.emplace_back();
    std::vector<std::uint64_t> hashes;
    for_each_list(line, [&]<typename List>(const List& events, const ListId& id) {
      for (const auto& event : events) hashes.push_back(event_hash(chart_, id.kind, event));
      if constexpr (std::is_same_v<List, Events>) {
        const bool moves_notes = id.layer || id.kind == EventKind::incline;
        if (moves_notes && !events.empty()) own.moving.emplace_back(chart_, id.kind, events);
      }
    });
    for (const std::uint64_t hash : hashes) own.hash += hash;

    const std::size_t count = std::min(hashes.size(), ChartOutline::kMostSampledEvents);
    const auto sample_end = hashes.begin() + static_cast<std::ptrdiff_t>(count);
    std::ranges::partial_sort(hashes, sample_end);
    std::vector<std::uint64_t>& samples = outline_.event_samples;
    outline_.lines.push_back({.name = hash_of(line.name),
                              .first_sample = static_cast<std::uint32_t>(samples.size()),
                              .sample_count = static_cast<std::uint32_t>(count)});
    samples.insert(samples.end(), hashes.begin(), sample_end);
  }

  /// The line's father first.
  std::vector<const OwnEvents*> fathers_of(const Line& line) const {
    std::vector<const OwnEvents*> fathers;
    for (auto father = line.father; father && std::ssize(fathers) < kMostFathersFollowed;
         father = chart_.lines.at(*father).father) {
      fathers.push_back(&own_events_.at(*father));
    }
    return fathers;
  }

  static std::uint64_t motion_hash(const Note& note, const OwnEvents& own,
                                   const std::vector<const OwnEvents*>& fathers) {
    const double start = note.time - kApproachSeconds;
    const double end = std::max(note.time, note.end_time);
    std::uint64_t hash = 0;
    for (const MovingList& list : own.moving) hash += list.hash_between(start, end);
    for (const OwnEvents* father : fathers) {
      hash = hash_of(hash);
      for (const MovingList& list : father->moving) {
        if (list.moves_children()) hash += list.hash_between(start, end);
      }
    }
    return hash;
  }

  void add_notes(std::size_t index) {
    const Line& line = chart_.lines[index];
    const OwnEvents& own = own_events_[index];
    const std::vector<const OwnEvents*> fathers = fathers_of(line);
    const std::uint64_t settings = note_settings_hash(line);

    ChartOutline::Line& outlined = outline_.lines[index];
    outlined.first_note = static_cast<std::uint32_t>(outline_.notes.size());
    outlined.note_count = static_cast<std::uint32_t>(line.notes.size());
    std::uint64_t all_notes = 0;
    for (const Note& note : line.notes) {
      throw_if_stopped(stop_);
      outline_.notes.push_back({.content = hash_of(diff::key_of(chart_, note)),
                                .approach = hash_of(settings, bpm_at(chart_.tempo, note.beat),
                                                    motion_hash(note, own, fathers))});
      all_notes += outline_.notes.back().content;
    }
    outlined.events = own.hash;
    for (const OwnEvents* father : fathers)
      outlined.events = hash_of(outlined.events, father->hash);
    outlined.content = hash_of(outlined.events, outlined.name, all_notes, settings, line.texture,
                               line.anchor, line.z_order, line.attached_ui, line.is_gif);
  }

  const Chart& chart_;
  const std::stop_token& stop_;
  std::vector<OwnEvents> own_events_;
  ChartOutline outline_;
};

}  // namespace

ChartOutline outline_of(const Chart& chart, const std::stop_token& stop) {
  return Outliner(chart, stop).run();
}

}  // namespace chartd
