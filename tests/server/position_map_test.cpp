#include "server/playtest/position_map.hpp"

#include <gtest/gtest.h>

namespace chartd::server {
namespace {

/// An uneven rhythm, whose beats are multiplied by `stretch` and then moved by `shift`.
NoteIndex rhythm_at(const std::vector<TempoChange>& tempo, double offset_seconds,
                    double stretch = 1, double shift = 0) {
  NoteIndex notes;
  notes.tempo = TempoMap(tempo);
  notes.offset_seconds = offset_seconds;
  for (int i = 0; i < 100; ++i) {
    const double beat = (i + i * i % 7 / 8.0) * stretch + shift;
    notes.entries.push_back(
        {.beat = beat, .position = notes.tempo.seconds_at(beat) + offset_seconds});
  }
  return notes;
}

/// Where beat 40 of a chart at 120 BPM is in `to`.
double beat_40_in(const NoteIndex& to) { return PositionMap(rhythm_at({{.bpm = 120}}, 0), to)(20); }

TEST(PositionMap, APlaceKeepsItsBeatThroughChangesOfOffsetAndTempo) {
  EXPECT_DOUBLE_EQ(beat_40_in(rhythm_at({{.bpm = 120}}, 0.25)), 20.25);
  EXPECT_DOUBLE_EQ(beat_40_in(rhythm_at({{.bpm = 100}}, 0)), 24);
  EXPECT_DOUBLE_EQ(beat_40_in(rhythm_at({{.bpm = 120}, {.beat = 20, .bpm = 60}}, -1)), 29);
}

TEST(PositionMap, APlaceStaysWithNotesThatOnlyGotOtherBeats) {
  EXPECT_DOUBLE_EQ(beat_40_in(rhythm_at({{.bpm = 240}}, 0, 2)), 20);
  EXPECT_DOUBLE_EQ(beat_40_in(rhythm_at({{.bpm = 240}}, 0.03, 2)), 20.03);
  EXPECT_DOUBLE_EQ(beat_40_in(rhythm_at({{.bpm = 120}}, -2, 1, 4)), 20);
}

TEST(PositionMap, WithoutNotesToAskAPlaceKeepsItsBeatAndStaysInTheMusic) {
  NoteIndex empty;
  empty.offset_seconds = 3;
  EXPECT_DOUBLE_EQ(beat_40_in(empty), 23);
  EXPECT_DOUBLE_EQ(PositionMap(empty, NoteIndex())(1), 0);
}

}  // namespace
}  // namespace chartd::server
