#include "server/playtest/replay_piece.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "common/protocol/message_json.hpp"
#include "server/playtest/record_fields.hpp"

namespace chartd::server {
namespace {

constexpr std::int64_t kReplayFormat = 1;
constexpr std::array<std::string_view, 3> kJudgingPresets{"standard", "phira", "strict"};
constexpr std::array<std::string_view, 2> kHoldGrades{"perfect", "good"};

/// Bounds that no real play comes near, and within which the app's arithmetic stays finite.
constexpr double kFarthestReplaySeconds = 1e9;
constexpr double kSmallestReplayFactor = 1e-9;
constexpr double kLargestReplayFactor = 1e3;

constexpr std::string_view kStepDigits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
/// A digit holds five bits of an integer. Its sixth says that more follow.
constexpr std::size_t kStepDigitBase = 32;
constexpr int kMostStepDigits = 10;
/// A step's first integer is 8 × finger + kind.
constexpr std::size_t kStepKindBase = 8;
/// By kind: look, press, move, swipe, lift, key press, key held.
constexpr std::array kIntegersInStep{2, 4, 4, 4, 2, 2, 2};

bool are_whole_steps(std::string_view steps) {
  int integers_left = 0;
  int digits = 0;
  for (const char character : steps) {
    const std::size_t digit = kStepDigits.find(character);
    if (digit == std::string_view::npos || ++digits > kMostStepDigits) return false;
    if (integers_left == 0) {
      const std::size_t kind = digit % kStepKindBase;
      if (kind >= kIntegersInStep.size()) return false;
      integers_left = kIntegersInStep.at(kind);
    }
    if (digit >= kStepDigitBase) continue;
    digits = 0;
    --integers_left;
  }
  return integers_left == 0;
}

std::string read_steps(const Fields& piece) {
  std::string steps = piece.text("steps");
  if (steps.size() > kMostStepCharacters) {
    throw BadField("steps", say("at most {} characters", "至多 {} 个字符", kMostStepCharacters));
  }
  if (are_whole_steps(steps)) return steps;
  throw BadField("steps", {"whole steps of a replay", "完整的回放步骤"});
}

double read_within(const Fields& fields, const char* key, double least, double most) {
  const double value = fields.number(key);
  if (value >= least && value <= most) return value;
  throw BadField(key, say("from {} to {}", " {} 到 {} 之间的数字", least, most));
}

double read_replay_seconds(const Fields& fields, const char* key) {
  return read_within(fields, key, -kFarthestReplaySeconds, kFarthestReplaySeconds);
}

Json read_seconds_or_null(const Fields& fields, const char* key) {
  return fields.has(key) ? Json(read_replay_seconds(fields, key)) : Json();
}

double read_replay_factor(const Fields& fields, const char* key) {
  return read_within(fields, key, kSmallestReplayFactor, kLargestReplayFactor);
}

template <std::size_t N>
std::string_view read_choice(const Fields& fields, const char* key,
                             const std::array<std::string_view, N>& names) {
  return names.at(read_enum<std::size_t>(fields, key, names));
}

std::size_t read_count_below(const Fields& fields, const char* key, std::size_t limit) {
  const std::size_t count = fields.count(key);
  if (count < limit) return count;
  throw BadField(key, {"within this chart's notes", "此谱面音符范围内的序号"});
}

Json read_unsettled_note(const Fields& note, std::size_t notes) {
  Json json{{"note", read_count_below(note, "note", notes)}};
  if (note.has("grade")) {
    json["grade"] = read_choice(note, "grade", kHoldGrades);
    json["error"] = read_within(note, "error", -1, 1);
  }
  if (note.has("loose_since")) json["loose_since"] = read_replay_seconds(note, "loose_since");
  return json;
}

Json read_judge_state(const Fields& judge, std::size_t notes) {
  Json unsettled = Json::array();
  for (const Json& note : judge.list("unsettled")) {
    unsettled.push_back(read_unsettled_note(Fields(note), notes));
  }
  return {{"opened", read_count_below(judge, "opened", notes + 1)},
          {"reached", read_count_below(judge, "reached", notes + 1)},
          {"unsettled", std::move(unsettled)},
          {"free_until", read_seconds_or_null(judge, "free_until")}};
}

ReplayPiece read_replay_piece(const Fields& fields, std::size_t notes) {
  if (fields.integer("format") != kReplayFormat) {
    throw BadField("format", say("{}", " {}", kReplayFormat));
  }
  ReplayPiece piece{.id = read_id(fields, "piece"),
                    .start = read_replay_seconds(fields, "start"),
                    .end = read_replay_seconds(fields, "end")};
  if (piece.end < piece.start) throw BadField("end", {"at least `start`", "不小于 start 的数字"});
  piece.json = dump({{"format", kReplayFormat},
                     {"piece", piece.id},
                     {"start", piece.start},
                     {"end", piece.end},
                     {"rate", read_replay_factor(fields, "rate")},
                     {"preset", read_choice(fields, "preset", kJudgingPresets)},
                     {"mirrored", fields.boolean("mirrored")},
                     {"scale_x", read_replay_factor(fields, "scale_x")},
                     {"scale_y", read_replay_factor(fields, "scale_y")},
                     {"ends_at", read_seconds_or_null(fields, "ends_at")},
                     {"judge", read_judge_state(fields.object("judge"), notes)},
                     {"steps", read_steps(fields)}});
  return piece;
}

}  // namespace

Outcome<ReplayUpload> decode_replay(std::string_view body, std::size_t notes) {
  return decode_or_fail(ErrorCode::bad_request, body, [notes](const Fields& fields) {
    ReplayUpload upload{.run = read_id(fields, "run"),
                        .player = read_player(fields),
                        .device = read_device(fields)};
    for (const Json& piece : fields.list("pieces")) {
      upload.pieces.push_back(read_replay_piece(Fields(piece), notes));
    }
    return upload;
  });
}

}  // namespace chartd::server
