#include "server/rooms/tuning.hpp"

#include <algorithm>
#include <array>

#include "common/protocol/message_json.hpp"

namespace chartd::server {
namespace {

using namespace std::chrono_literals;

/// Longer than a room's longest lead, so that the host can schedule its sound.
constexpr Micros kFirstTurnAfter = 700ms;
constexpr Micros kLargestSoundOffset = 500ms;
constexpr Micros kTurnLength = 2 * kLargestSoundOffset;
/// Nearby turns differ in the time between their two sweeps. So a device that is late enough to
/// fall into another's turn is not taken for that one.
constexpr Micros kShortestSweepGap = 300ms;
constexpr Micros kSweepGapStep = 20ms;
constexpr int kSweepGaps = 5;
/// The host has a turn again after so many, since its microphone's clock drifts.
constexpr std::size_t kPhonesBetweenHostTurns = 10;
constexpr std::size_t kMostPhonesTuned = 40;

constexpr std::array<std::string_view, 6> kTuningOutcomeNames{"tuned", "unheard",  "noisy",
                                                              "echo",  "unsteady", "cancelled"};

std::vector<Member> members_in(const Room& room) {
  return room.members.list(room.chart_id(), SIZE_MAX);
}

/// In a crowd, those that are not yet tuned come first.
std::vector<Member> phones_to_tune(const Room& room) {
  std::vector<Member> phones = members_in(room);
  std::erase_if(phones, [](const Member& member) {
    const bool is_ready =
        member.status.state == MemberState::ready || member.status.state == MemberState::playing;
    return !is_ready || !member.status.tuning;
  });
  if (phones.size() > kMostPhonesTuned) {
    std::ranges::stable_partition(
        phones, [](const Member& phone) { return phone.status.tuning != TuningState::tuned; });
    phones.resize(kMostPhonesTuned);
  }
  return phones;
}

TuningResult read_tuning_result(const Fields& fields) {
  TuningResult result{.member = fields.text("member"),
                      .outcome = read_enum<TuningOutcome>(fields, "outcome", kTuningOutcomeNames)};
  if (result.outcome != TuningOutcome::tuned) return result;
  result.offset = Micros(fields.integer("offset_us"));
  if (std::chrono::abs(*result.offset) > kLargestSoundOffset) {
    throw BadField("offset_us", say("at most {} either way", "绝对值不超过 {} 的数",
                                    kLargestSoundOffset.count()));
  }
  return result;
}

}  // namespace

Outcome<Tuning> plan_tuning(const Room& room, const std::optional<Tuning>& unfinished,
                            ServerTime now) {
  if (unfinished && now < unfinished->turns.back().rising + 2 * kTurnLength) {
    return fail(ErrorCode::cannot_tune,
                {"A tuning is under way. Wait for its end.", "正在校音。请等它结束。"});
  }
  const Segment& last = room.timeline().segments.back();
  if (!last.paused && last.rate > 0 && !last.has_ended(now)) {
    return fail(ErrorCode::cannot_tune,
                {"The room is playing. Pause it first.", "房间正在播放。请先暂停。"});
  }
  const std::vector<Member> phones = phones_to_tune(room);
  if (phones.empty()) {
    return fail(ErrorCode::cannot_tune, {"No phone is ready. Tap Ready on each one first.",
                                         "没有已准备的手机。请先在每台手机上点“准备”。"});
  }

  Tuning tuning{.id = to_us(now), .turns = {}};
  const auto add_turn = [&](std::optional<std::string> member) {
    const auto index = std::ssize(tuning.turns);
    const ServerTime rising = now + kFirstTurnAfter + index * kTurnLength;
    const Micros gap = kShortestSweepGap + index % kSweepGaps * kSweepGapStep;
    tuning.turns.push_back(
        {.member = std::move(member), .rising = rising, .falling = rising + gap});
  };
  for (std::size_t i = 0; i < phones.size(); ++i) {
    if (i % kPhonesBetweenHostTurns == 0) add_turn(std::nullopt);
    add_turn(phones[i].id);
  }
  add_turn(std::nullopt);
  return tuning;
}

std::vector<TuningResult> results_due(const Room& room, const Tuning& tuning,
                                      const TuningResults& heard) {
  std::vector<TuningResult> due;
  for (const Member& member : members_in(room)) {
    const bool had_turn = std::ranges::any_of(
        tuning.turns, [&](const TuningTurn& turn) { return turn.member == member.id; });
    if (!had_turn || member.status.state == MemberState::away) continue;
    const auto result = std::ranges::find(heard.results, member.id, &TuningResult::member);
    due.push_back(result != heard.results.end() ? *result : TuningResult{.member = member.id});
  }
  return due;
}

Json tuning_json(const Tuning& tuning) {
  Json turns = Json::array();
  for (const TuningTurn& turn : tuning.turns) {
    turns.push_back({{"member", or_null(turn.member)},
                     {"rising_us", to_us(turn.rising)},
                     {"falling_us", to_us(turn.falling)}});
  }
  return {{"type", "tuning"}, {"id", tuning.id}, {"turns", std::move(turns)}};
}

Json result_json(std::int64_t id, const TuningResult& result) {
  return {{"type", "tuning_result"},
          {"id", id},
          {"outcome", kTuningOutcomeNames[static_cast<int>(result.outcome)]},
          {"offset_us", result.offset ? Json(result.offset->count()) : Json()}};
}

Outcome<TuningResults> parse_tuning_results(std::string_view text) {
  return decode_or_fail(ErrorCode::bad_request, text, [](const Fields& body) {
    TuningResults heard{.id = body.integer("id"), .results = {}};
    const Json& results = body.list("results");
    if (results.size() > kMostPhonesTuned) {
      throw BadField("results", say("a list of at most {}", "最多 {} 项的列表", kMostPhonesTuned));
    }
    for (const Json& result : results) heard.results.push_back(read_tuning_result(Fields(result)));
    return heard;
  });
}

}  // namespace chartd::server
