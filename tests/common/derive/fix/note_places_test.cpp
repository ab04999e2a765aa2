#include <gtest/gtest.h>

#include <cmath>

#include "common/check/report.hpp"
#include "common/derive/fix/fix.hpp"
#include "common/scene/screen.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/property.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::test {
namespace {

/// Places notes from the exact floor.
class Viewer {
 public:
  Viewer(const Chart& chart, std::size_t line, SpeedModelChoice model)
      : chart_(chart),
        index_(line),
        line_(chart.lines[line]),
        floor_(line_, resolve_model(model, chart, line_)) {}

  struct View {
    Point head;
    Point tail;
    bool is_visible = false;
  };

  View view(std::size_t index, double time) const {
    const Note& note = line_.notes[index];
    const NotePlacement placed =
        place_note(line_, line_moment(chart_, line_, time, floor_.at(time)), note,
                   floor_.at(note.time), floor_.at(note.end_time));
    const Pose pose = canvas_pose(chart_, index_, time);
    return {pose.to_canvas(placed.head), pose.to_canvas(placed.tail),
            placed.shown && is_on_screen(pose, placed)};
  }

 private:
  const Chart& chart_;
  std::size_t index_;
  const Line& line_;
  LineFloor floor_;
};

struct Drift {
  double px = 0;
  int views = 0;
};

/// How far the fixed chart, under the linear model, moves a note that the original has on screen.
Drift drift(const Chart& original, const Chart& fixed, double step, double look_back) {
  const auto distance = [](Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); };
  Drift worst;
  for (std::size_t line = 0; line < original.lines.size(); ++line) {
    const Viewer before(original, line, {});
    const Viewer after(fixed, line, SpeedModel::linear);
    for (std::size_t i = 0; i < original.lines[line].notes.size(); ++i) {
      const Note& note = original.lines[line].notes[i];
      for (double time = note.end_time - step / 7; time > note.time - look_back; time -= step) {
        const Viewer::View was = before.view(i, time);
        if (!was.is_visible) continue;
        const Viewer::View is = after.view(i, time);
        worst = {std::max({worst.px, distance(was.head, is.head), distance(was.tail, is.tail)}),
                 worst.views + 1};
      }
    }
  }
  return worst;
}

/// With gaps, overlaps, clips and béziers, unsorted, and some of zero or negative length.
Json any_events(double reach) {
  Json events = Json::array();
  double from = any_int(-8, 16) / 8.0;
  for (int count = any_int(0, 4); count > 0; --count) {
    const double length = any_int(-2, 32) / 8.0;
    Json made = event(from, from + length, any_real(-reach / 3, reach), any_real(-reach / 3, reach),
                      any_int(0, 30));
    if (any_int(0, 2) == 0)
      made.update({{"easingLeft", any_real(0, 0.6)}, {"easingRight", any_real(0.5, 1)}});
    if (any_int(0, 5) == 0) {
      made.update(
          {{"bezier", 1},
           {"bezierPoints", {any_real(0, 1), any_real(-1, 2), any_real(0, 1), any_real(-1, 2)}}});
    }
    events.insert(any_int(0, 5) == 0 ? events.begin() : events.end(), made);
    from += any_int(0, 1) == 0 ? std::max(length, 0.0) : any_int(0, 24) / 8.0;
  }
  return events;
}

Json any_line(int index) {
  Json line{{"father", any_int(-1, index - 1)},
            {"rotateWithFather", any_int(0, 1) == 1},
            {"isCover", any_int(0, 1)},
            {"bpmfactor", any_int(0, 1) == 0 ? 1 : any_real(0.5, 2)},
            {"integrateSpeedEasings", any_int(0, 4) == 0}};
  for (int layers = any_int(1, 2); layers > 0; --layers) {
    line["eventLayers"] += Json{{"speedEvents", any_events(any_int(0, 4) == 0 ? 200 : 8)},
                                {"moveXEvents", any_events(200)},
                                {"moveYEvents", any_events(150)},
                                {"rotateEvents", any_events(120)}};
  }
  for (int notes = any_int(1, 4); notes > 0; --notes) {
    const double at = any_int(1, 120) / 12.0;
    Json made =
        any_int(0, 2) == 0 ? hold(at, at + any_int(1, 8) / 4.0) : note(at, any_real(-500, 500));
    made.update({{"speed", any_real(0.2, 5)}, {"above", any_int(0, 2)}, {"alpha", 255.0}});
    line["notes"] += made;
  }
  return line;
}

TEST(Fixing, LeavesEveryVisibleNoteWithinHalfAPixelUnderTheLinearModel) {
  const TempDir folder;
  const std::filesystem::path in = folder / "in.pez";
  Drift overall;
  check_property(150, [&] {
    Json chart = sample_chart();
    chart["META"]["RPEVersion"] = any_int(0, 1) == 0 ? 162 : 170;
    chart["BPMList"] += {{"bpm", any_real(60, 240)}, {"startTime", beat(any_int(-2, 12) / 2.0)}};
    for (int line = any_int(0, 2); line >= 0; --line) chart["judgeLineList"][line] = any_line(line);
    write_bytes(in, zip_of(sample_files(chart)));
    const FixResult result = fix_for_phira({{in}, folder / "out.pez"});
    RC_ASSERT(result.is_written);
    RC_ASSERT(make_report(result.inspection, {.target_phira = true}).ok);
    for (const Rule rule :
         {Rule::event_order, Rule::event_late_start, Rule::event_reversed, Rule::event_overlap,
          Rule::event_list_empty, Rule::easing_unknown, Rule::bpm_order,
          Rule::speed_model_divergence, Rule::bpmfactor_ignored}) {
      RC_ASSERT(result.inspection.findings.count(rule) == 0U);
    }
    const Drift found = drift(*load({in}).chart, *result.inspection.chart, 0.0137, 4);
    RC_ASSERT(found.px <= 0.5);
    overall = {std::max(overall.px, found.px), overall.views + found.views};
  });
  EXPECT_GT(overall.views, 20'000);
  RecordProperty("worst_px", std::to_string(overall.px));
  RecordProperty("views", overall.views);
}

TEST(Fixing, KeepsTheCorpusInPlaceAndLeavesNothingThatBreaksPhira) {
  const auto corpus = corpus_path();
  if (!corpus) GTEST_SKIP() << "no corpus";
  const TempDir folder;
  for (const auto& row : read_tsv(*corpus / "expected.tsv")) {
    const auto path =
        row[0].starts_with("folders/") ? (*corpus / row[0]).parent_path() : *corpus / row[0];
    const FixResult result = fix_for_phira({{path}, folder / "out.pez"});
    ASSERT_TRUE(result.is_written) << row[0];
    EXPECT_TRUE(make_report(result.inspection, {.target_phira = true}).ok) << row[0];
    const Inspection original = load({path});
    EXPECT_NEAR(result.inspection.offset_seconds, original.offset_seconds, 1e-6) << row[0];
    EXPECT_LE(drift(*original.chart, *result.inspection.chart, 0.1713, 1).px, 0.5) << row[0];
  }
}

}  // namespace
}  // namespace chartd::test
