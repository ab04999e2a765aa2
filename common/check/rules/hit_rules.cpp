#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <span>
#include <utility>

#include "common/base/stop.hpp"
#include "common/chart/timing.hpp"
#include "common/check/rules/chart_rules.hpp"
#include "common/scene/screen.hpp"

namespace chartd {
namespace {

constexpr double kSameTime = 1e-6;
constexpr double kMillisecond = 1e-3;
constexpr double kDragRunSeconds = 0.5;
/// The read time just before a note is sampled in this many steps.
constexpr double kFineSteps = 15;
/// A note is compared with no more neighbours than this, so that a dense chart stays linear.
constexpr std::size_t kMaxNeighbours = 32;

/// A real note at its time.
struct Hit {
  double time = 0;
  NoteId id;
  NoteType type = NoteType::tap;
  Pose pose;
  double x = 0;  ///< along the line
  Point point;   ///< on the canvas
  /// A drag soon after another: the finger is down already, and only follows them.
  bool continues_drags = false;
};

double strip_half_width(const Note& note) {
  return kHitStripHalfWidthPx * std::abs(note.judge_area);
}

class HitRules {
 public:
  explicit HitRules(RuleContext& context) : context_(context), stage_(context.stage) {}

  // Each rule takes its own pass in order of time, which lets notes share their fathers' poses.
  void check() {
    place_hits();
    each_hit([this](const Hit& hit) { check_on_screen(hit); });
    each_hit([this](const Hit& hit) { check_read_time(hit); });
    check_swipes(NoteType::flick, Rule::tap_after_flick);
    check_swipes(NoteType::drag, Rule::tap_after_drag);
    check_overlaps();
    check_doubled_taps();
    check_dense_flicks();
    check_fingers();
  }

 private:
  template <typename Visit>
  void each_hit(const Visit& visit) {
    for (const Hit& hit : hits_) {
      throw_if_stopped(context_.stop);
      visit(hit);
    }
  }

  template <typename Message>
  void report(Rule rule, const Hit& hit, const Message& message) {
    context_.findings.add_lazily(rule, [&] {
      return Detail{.message = message(),
                    .place = context_.places.of_note(hit.id.line, stage_.note(hit.id))};
    });
  }

  void place_hits() {
    using Timed = std::pair<double, NoteId>;
    std::vector<Timed> order;
    for (std::uint32_t line = 0; line < context_.chart.lines.size(); ++line) {
      const std::vector<Note>& notes = context_.chart.lines[line].notes;
      for (std::uint32_t i = 0; i < notes.size(); ++i) {
        if (!notes[i].fake) order.push_back({notes[i].time, {.line = line, .index = i}});
      }
    }
    if (!std::ranges::is_sorted(order, {}, &Timed::first)) {
      std::ranges::stable_sort(order, {}, &Timed::first);
    }
    hits_.reserve(order.size());
    double last_drag = -HUGE_VAL;
    for (const auto& [time, id] : order) {
      throw_if_stopped(context_.stop);
      const auto pose = stage_.poses().at(id.line, time);
      if (!pose) continue;
      const Point head = stage_.place(id, time).head;
      hits_.push_back({.time = time,
                       .id = id,
                       .type = stage_.note(id).type,
                       .pose = *pose,
                       .x = head.x,
                       .point = pose->to_canvas(head)});
      if (hits_.back().type != NoteType::drag) continue;
      hits_.back().continues_drags = time - last_drag < kDragRunSeconds;
      last_drag = time;
    }
  }

  void check_on_screen(const Hit& hit) {
    const double half_width = strip_half_width(stage_.note(hit.id));
    const double gap = strip_gap_to_screen(hit.pose, hit.x, half_width);
    if (gap <= 0) return;
    // A line often jumps away at the very time of its last note, which is hit all the same.
    const auto before = stage_.poses().at(hit.id.line, hit.time - kMillisecond);
    if (before && strip_gap_to_screen(*before, hit.x, half_width) <= 0) return;
    report(Rule::note_off_screen, hit, [&] {
      return say(
          "This {} is judged at ({:.0f}, {:.0f}); its hit strip misses the screen by {:.0f} "
          "px.",
          "这个 {} 在 ({:.0f}, {:.0f}) 处判定，其判定带距屏幕 {:.0f} 像素。", name_of(hit.type),
          hit.point.x, hit.point.y, gap);
    });
  }

  /// Sums the time in view: in fine steps just before the note, then in ever wider ones, since a
  /// note may be shown early and hidden again. It stops at `enough`.
  std::optional<double> seconds_in_view(const Hit& hit, double enough) {
    constexpr double kMaxLookBackSeconds = 4;
    constexpr double kStepGrowthDivisor = 3;
    double seen = 0;
    for (double back = 0; back < std::max(kMaxLookBackSeconds, enough) && seen < enough;) {
      const double step =
          std::max({enough / kFineSteps, (back - enough) / kStepGrowthDivisor, kMillisecond});
      const auto visible = stage_.is_visible(hit.id, hit.time - back - step / 2);
      if (!visible) return std::nullopt;
      if (*visible) seen += step;
      back += step;
    }
    return seen;
  }

  void check_read_time(const Hit& hit) {
    // A note with no alpha is hidden on purpose, and drawn by a line or a fake note.
    if (hit.continues_drags || stage_.note(hit.id).alpha == 0) return;
    const double enough = context_.thresholds.read_seconds - kSameTime;
    if (stage_.is_visible(hit.id, hit.time - enough).value_or(true)) return;
    const auto seen = seconds_in_view(hit, enough);
    if (!seen || *seen >= enough) return;
    report(Rule::short_read_time, hit, [&] {
      if (*seen == 0) {
        return say("This {} is not visible before its time.", "这个 {} 在判定之前不可见。",
                   name_of(hit.type));
      }
      return say("This {} is visible for about {:.0f} ms.", "这个 {} 的可见时间约为 {:.0f} 毫秒。",
                 name_of(hit.type),
                 std::min(*seen, enough * (kFineSteps - 1) / kFineSteps) * kMillisPerSecond);
    });
  }

  void check_swipes(NoteType swipe_type, Rule rule) {
    std::vector<const Hit*> swipes;
    each_hit([&](const Hit& hit) {
      if (hit.type == swipe_type && !hit.continues_drags) swipes.push_back(&hit);
      if (hit.type != NoteType::tap) return;
      const Hit* swipe =
          find_shortly_before(hit, swipes, context_.thresholds.swipe_seconds,
                              [&](const Hit& other) { return is_in_strip(other, hit); });
      if (swipe == nullptr) return;
      report(rule, hit, [&] {
        return say("This tap comes {:.0f} ms after a {} on line {}.",
                   "这个 Tap 与 {2} 号线上前一个 {1} 只相隔 {0:.0f} 毫秒。",
                   (hit.time - swipe->time) * kMillisPerSecond, name_of(swipe_type),
                   swipe->id.line);
      });
    });
  }

  /// Notes that meet from two sides, at an angle or at two speeds are plainly two.
  bool look_like_one(const Hit& a, const Hit& b) const {
    constexpr double kSameAngleDegrees = 1;
    const auto heading = [this](const Hit& hit) {
      return hit.pose.angle + (stage_.note(hit.id).above ? 0 : 180);
    };
    return stage_.note(a.id).speed == stage_.note(b.id).speed &&
           std::hypot(a.point.x - b.point.x, a.point.y - b.point.y) <=
               context_.thresholds.note_overlap_px &&
           std::abs(std::remainder(heading(a) - heading(b), 360)) < kSameAngleDegrees;
  }

  void check_chord(std::span<const Hit*> chord) {
    // Sorting along a slanted direction spreads out the notes of horizontal and of vertical lines.
    static constexpr Point kDirection{.x = 0.8, .y = 0.6};
    const auto key = [](const Hit* hit) {
      return kDirection.x * hit->point.x + kDirection.y * hit->point.y;
    };
    std::ranges::stable_sort(chord, {}, key);
    for (std::size_t i = 1; i < chord.size(); ++i) {
      const Hit& hit = *chord[i];
      for (std::size_t j = i; j-- > i - std::min(i, kMaxNeighbours);) {
        const Hit& other = *chord[j];
        if (key(&hit) - key(&other) > context_.thresholds.note_overlap_px) break;
        if (!look_like_one(hit, other)) continue;
        report(Rule::note_overlap, hit, [&] {
          return say("This {} lies on a {} of line {}.", "这个 {0} 与 {2} 号线上的一个 {1} 重叠。",
                     name_of(hit.type), name_of(other.type), other.id.line);
        });
        break;
      }
    }
  }

  void check_overlaps() {
    std::vector<const Hit*> chord;
    each_hit([&](const Hit& hit) {
      if (hit.type != NoteType::tap && hit.type != NoteType::hold) return;
      if (!chord.empty() && hit.time - chord.front()->time > kSameTime) {
        if (chord.size() > 1) check_chord(chord);
        chord.clear();
      }
      chord.push_back(&hit);
    });
    check_chord(chord);
  }

  /// The latest of `earlier` that comes before the hit, within `seconds`, and that `is_near` takes.
  template <typename IsNear>
  static const Hit* find_shortly_before(const Hit& hit, std::span<const Hit* const> earlier,
                                        double seconds, const IsNear& is_near) {
    const std::size_t oldest = earlier.size() - std::min(earlier.size(), kMaxNeighbours);
    for (std::size_t i = earlier.size(); i-- > oldest;) {
      const double delay = hit.time - earlier[i]->time;
      if (delay > seconds + kSameTime) break;
      if (delay > kSameTime && is_near(*earlier[i])) return earlier[i];
    }
    return nullptr;
  }

  bool is_in_strip(const Hit& other, const Hit& hit) const {
    const double x = other.id.line == hit.id.line ? other.x : along_line(hit.pose, other.point);
    return std::abs(x - hit.x) <= strip_half_width(stage_.note(hit.id));
  }

  void check_doubled_taps() {
    std::vector<const Hit*> taps;
    each_hit([&](const Hit& hit) {
      if (hit.type != NoteType::tap && hit.type != NoteType::hold) return;
      const Hit* twin = find_shortly_before(
          hit, taps, context_.thresholds.double_tap_seconds, [&](const Hit& other) {
            return std::hypot(other.point.x - hit.point.x, other.point.y - hit.point.y) <=
                   kNoteWidthPx / 2;
          });
      taps.push_back(&hit);
      if (twin == nullptr) return;
      report(Rule::tap_doubled, hit, [&] {
        return say("This {} comes {:.1f} ms after a {} of line {}, in the same place.",
                   "这个 {0} 与 {3} 号线上同一位置的 {2} 只相隔 {1:.1f} 毫秒。", name_of(hit.type),
                   (hit.time - twin->time) * kMillisPerSecond, name_of(twin->type), twin->id.line);
      });
    });
  }

  void check_dense_flicks() {
    const double gap = context_.thresholds.flick_gap_seconds;
    std::vector<const Hit*> flicks;
    double last_dense = -HUGE_VAL;
    each_hit([&](const Hit& hit) {
      if (hit.type != NoteType::flick) return;
      const Hit* previous = find_shortly_before(
          hit, flicks, gap, [&](const Hit& other) { return is_in_strip(other, hit); });
      flicks.push_back(&hit);
      if (previous == nullptr) return;
      const bool continues_run = hit.time - last_dense <= gap + kSameTime;
      last_dense = hit.time;
      if (continues_run) return;
      report(Rule::flicks_dense, hit, [&] {
        return say("From here on, flicks come {:.0f} ms apart.",
                   "从这里起，Flick 的间隔只有 {:.0f} 毫秒。",
                   (hit.time - previous->time) * kMillisPerSecond);
      });
    });
  }

  void check_fingers() {
    // When each finger that is down may lift, the earliest first.
    std::priority_queue<double, std::vector<double>, std::greater<>> lifts;
    const auto most = static_cast<std::size_t>(context_.thresholds.max_fingers);
    const Hit* first_too_many = nullptr;
    const auto end_moment = [&] {
      if (first_too_many == nullptr) return;
      report(Rule::too_many_fingers, *std::exchange(first_too_many, nullptr), [&] {
        return say("This moment needs {} fingers.", "此刻需要 {} 根手指。", lifts.size());
      });
    };
    double moment = -HUGE_VAL;
    each_hit([&](const Hit& hit) {
      if (hit.type == NoteType::drag) return;
      if (hit.time - moment > kSameTime) {
        end_moment();
        moment = hit.time;
        while (!lifts.empty() && lifts.top() <= moment + kSameTime) lifts.pop();
      }
      lifts.push(stage_.note(hit.id).end_time);
      if (lifts.size() > most && first_too_many == nullptr) first_too_many = &hit;
    });
    end_moment();
  }

  RuleContext& context_;
  Stage& stage_;
  std::vector<Hit> hits_;  ///< by time
};

}  // namespace

void check_hits(RuleContext& context) { HitRules(context).check(); }

}  // namespace chartd
