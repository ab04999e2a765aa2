#include "common/check/phira/acceptance.hpp"

#include <array>
#include <cstdint>
#include <limits>

#include "common/chart/event_lists.hpp"
#include "common/package/extra/extra.hpp"

namespace chartd {
namespace {
namespace shapes {

using Kind = Shape::Kind;

constexpr ShapeField needed(std::string_view key, const Shape& shape) {
  return {.key = key, .shape = &shape, .presence = Presence::needed};
}
constexpr ShapeField optional(std::string_view key, const Shape& shape) {
  return {.key = key, .shape = &shape, .presence = Presence::optional};
}
constexpr ShapeField nullable(std::string_view key, const Shape& shape) {
  return {.key = key, .shape = &shape, .presence = Presence::nullable};
}

template <typename Integer>
constexpr Shape integer() {
  return {.kind = Kind::integer,
          .lowest = std::numeric_limits<Integer>::min(),
          .highest = std::numeric_limits<Integer>::max()};
}
constexpr Shape list(const Shape& item) { return {.kind = Kind::list, .item = &item}; }
constexpr Shape filled_list(const Shape& item) {
  return {.kind = Kind::list,
          .wanted = {"a list that is not empty", "非空的列表"},
          .lowest = 1,
          .item = &item};
}
constexpr Shape tuple(std::int64_t length, const Shape& item, FixedText wanted) {
  return {.kind = Kind::list, .wanted = wanted, .lowest = length, .highest = length, .item = &item};
}
constexpr Shape object(std::span<const ShapeField> fields, const Shape* other_members = nullptr) {
  return {.kind = Kind::object, .item = other_members, .table = FieldTable(fields)};
}
constexpr Shape one_of(std::span<const Shape* const> alternatives, FixedText wanted) {
  return {.kind = Kind::one_of, .wanted = wanted, .alternatives = alternatives};
}

// In every object, a known key may stand only once. Other keys may hold anything.

constexpr Shape kAnything{.kind = Kind::anything};
constexpr Shape kNumber{.kind = Kind::number};
constexpr Shape kBoolean{.kind = Kind::boolean};
constexpr Shape kText{.kind = Kind::text};
constexpr Shape kFileName{.kind = Kind::file_name};
constexpr Shape kByte = integer<std::uint8_t>();
constexpr Shape kUint16 = integer<std::uint16_t>();
constexpr Shape kInt32 = integer<std::int32_t>();
constexpr Shape kUint32 = integer<std::uint32_t>();
constexpr Shape kIndex{.kind = Kind::integer,
                       .wanted = {"an integer that is not negative", "非负整数"}};
/// For a note's type and a father, whose ranges are the rules note-type and father-range.
constexpr Shape kAnyInteger{.kind = Kind::integer,
                            .wanted = {"an integer", "整数"},
                            .lowest = std::numeric_limits<std::int64_t>::min()};
constexpr Shape kBeat{.kind = Kind::list,
                      .wanted = {"a beat of three integers", "由三个整数组成的拍数"},
                      .lowest = 3,
                      .highest = 3,
                      .item = &kUint32,
                      .first_item = &kInt32};

namespace rpe {

constexpr Shape kColor = tuple(3, kByte, {"red, green and blue", "红、绿、蓝三个整数"});
constexpr Shape kBezierPoints = tuple(4, kNumber, {"four numbers", "四个数字"});

template <const Shape& Value>
constexpr std::array kEventFields{
    needed("start", Value),
    needed("end", Value),
    needed("startTime", kBeat),
    needed("endTime", kBeat),
    optional("easingType", kInt32),
    optional("easingLeft", kNumber),
    optional("easingRight", kNumber),
    optional("bezier", kByte),
    optional("bezierPoints", kBezierPoints),
};
template <const Shape& Value>
constexpr Shape kEvent = object(kEventFields<Value>);
template <const Shape& Value>
constexpr Shape kEvents = list(kEvent<Value>);

constexpr std::array kLayerFields{
    nullable("moveXEvents", kEvents<kNumber>),  nullable("moveYEvents", kEvents<kNumber>),
    nullable("rotateEvents", kEvents<kNumber>), nullable("alphaEvents", kEvents<kNumber>),
    nullable("speedEvents", kEvents<kNumber>),
};
constexpr Shape kLayer = object(kLayerFields);
constexpr Shape kLayers{.kind = Kind::list, .item = &kLayer, .items_may_be_null = true};

constexpr std::array kExtendedFields{
    nullable("colorEvents", kEvents<kColor>),    nullable("textEvents", kEvents<kText>),
    nullable("scaleXEvents", kEvents<kNumber>),  nullable("scaleYEvents", kEvents<kNumber>),
    nullable("inclineEvents", kEvents<kNumber>), nullable("paintEvents", kEvents<kNumber>),
    nullable("gifEvents", kEvents<kNumber>),
};
constexpr Shape kExtended = object(kExtendedFields);

constexpr std::array kNoteFields{
    needed("type", kAnyInteger),
    needed("above", kByte),
    needed("isFake", kByte),
    needed("alpha", kUint16),
    needed("startTime", kBeat),
    needed("endTime", kBeat),
    needed("positionX", kNumber),
    needed("yOffset", kNumber),
    needed("size", kNumber),
    needed("speed", kNumber),
    needed("visibleTime", kNumber),
    nullable("hitsound", kFileName),
    nullable("judgeArea", kNumber),
    nullable("tint", kColor),
    nullable("tintHitEffects", kColor),
};
constexpr Shape kNote = object(kNoteFields);
constexpr Shape kNotes = list(kNote);

constexpr std::string_view kPos = "pos";
constexpr std::string_view kSize = "size";
constexpr std::string_view kAlpha = "alpha";
constexpr std::string_view kY = "y";

template <const std::string_view& ValueKey>
constexpr std::array kNodeFields{needed("easing", kByte), needed("x", kNumber),
                                 needed(ValueKey, kNumber)};
/// The only object whose other keys matter: each must be a number.
template <const std::string_view& ValueKey>
constexpr Shape kNode = object(kNodeFields<ValueKey>, &kNumber);
template <const std::string_view& ValueKey>
constexpr Shape kControl = list(kNode<ValueKey>);

/// The first of those names stands for no part of the interface.
constexpr Shape kAttachedUi{.kind = Kind::choice, .names = std::span(kAttachedUiNames).subspan(1)};

constexpr std::array kLineFields{
    needed("Name", kText),
    needed("Texture", kFileName),
    needed("isCover", kByte),
    needed("eventLayers", kLayers),
    optional("zOrder", kInt32),
    optional("posControl", kControl<kPos>),
    optional("sizeControl", kControl<kSize>),
    optional("alphaControl", kControl<kAlpha>),
    optional("yControl", kControl<kY>),
    nullable("father", kAnyInteger),
    nullable("rotateWithFather", kBoolean),
    nullable("extended", kExtended),
    nullable("notes", kNotes),
    nullable("attachUI", kAttachedUi),
};
constexpr Shape kLine = object(kLineFields);
constexpr Shape kLines = list(kLine);

constexpr std::array kMetaFields{needed("offset", kInt32), nullable("RPEVersion", kAnything)};
constexpr Shape kMeta = object(kMetaFields);

constexpr std::array kTempoFields{needed("bpm", kNumber), needed("startTime", kBeat)};
constexpr Shape kTempo = object(kTempoFields);
constexpr Shape kTempos = list(kTempo);

constexpr std::array kRootFields{needed("META", kMeta), needed("BPMList", kTempos),
                                 needed("judgeLineList", kLines)};
constexpr Shape kRoot = object(kRootFields);

}  // namespace rpe

namespace official {

constexpr std::array kEventFields{
    needed("startTime", kNumber), needed("endTime", kNumber),  needed("start", kNumber),
    needed("end", kNumber),       optional("start2", kNumber), optional("end2", kNumber),
};
constexpr Shape kEvent = object(kEventFields);
constexpr Shape kEvents = filled_list(kEvent);

constexpr std::array kSpeedFields{needed("startTime", kNumber), needed("endTime", kNumber),
                                  needed("value", kNumber)};
constexpr Shape kSpeed = object(kSpeedFields);
constexpr Shape kSpeeds = filled_list(kSpeed);

constexpr std::array kNoteFields{
    needed("type", kAnyInteger), needed("time", kNumber),  needed("positionX", kNumber),
    needed("holdTime", kNumber), needed("speed", kNumber), needed("floorPosition", kNumber),
};
constexpr Shape kNote = object(kNoteFields);
constexpr Shape kNotes = list(kNote);

constexpr std::array kLineFields{
    needed("bpm", kNumber),
    needed("notesAbove", kNotes),
    needed("notesBelow", kNotes),
    needed("speedEvents", kSpeeds),
    needed("judgeLineMoveEvents", kEvents),
    needed("judgeLineRotateEvents", kEvents),
    needed("judgeLineDisappearEvents", kEvents),
};
constexpr Shape kLine = object(kLineFields);
constexpr Shape kLines = list(kLine);

/// No reader takes version 2.
constexpr Shape kVersion{
    .kind = Kind::integer, .wanted = {"1 or 3", " 1 或 3"}, .lowest = 1, .highest = 3};

constexpr std::array kRootFields{needed("formatVersion", kVersion), needed("offset", kNumber),
                                 needed("judgeLineList", kLines)};
constexpr Shape kRoot = object(kRootFields);

}  // namespace official

namespace pec {

constexpr const Shape* kAny = nullptr;
constexpr Shape kFake{.kind = Kind::integer, .wanted = {"0 or 1", " 0 或 1"}, .highest = 1};
constexpr Shape kEasing{.kind = Kind::integer,
                        .wanted = {"an easing from 0 to 255", " 0 到 255 之间的整数作为缓动"},
                        .highest = kByte.highest};

constexpr auto kCommands = std::to_array<PecCommandShape>({
    {.name = "n1", .arguments = {&kIndex, kAny, kAny, &kIndex, &kFake}},
    {.name = "n2", .arguments = {&kIndex, kAny, kAny, kAny, &kIndex, &kFake}},
    {.name = "n3", .arguments = {&kIndex, kAny, kAny, &kIndex, &kFake}},
    {.name = "n4", .arguments = {&kIndex, kAny, kAny, &kIndex, &kFake}},
    {.name = "cv", .arguments = {&kIndex}},
    {.name = "cp", .arguments = {&kIndex}},
    {.name = "cd", .arguments = {&kIndex}},
    {.name = "ca", .arguments = {&kIndex}},
    {.name = "cm", .arguments = {&kIndex, kAny, kAny, kAny, kAny, &kEasing}},
    {.name = "cr", .arguments = {&kIndex, kAny, kAny, kAny, &kEasing}},
    {.name = "cf", .arguments = {&kIndex}},
});

}  // namespace pec

namespace extra_json {

constexpr Shape kPair = tuple(2, kNumber, {"two numbers", "两个数字"});
constexpr Shape kColor = tuple(4, kByte, {"a colour of four integers", "由四个整数组成的颜色"});
constexpr std::array kValueForms{&kNumber, &kPair, &kColor};
constexpr Shape kValue = one_of(kValueForms, {"a number, two numbers or a colour of four integers",
                                              "一个数字、两个数字或由四个整数组成的颜色"});

template <const Shape& Value>
constexpr std::array kEventFields{
    needed("startTime", kBeat),       needed("endTime", kBeat),
    needed("start", Value),           needed("end", Value),
    needed("easingType", kInt32),     optional("easingLeft", kNumber),
    optional("easingRight", kNumber),
};
template <const Shape& Value>
constexpr Shape kEvent = object(kEventFields<Value>);
template <const Shape& Value>
constexpr Shape kEvents = filled_list(kEvent<Value>);

constexpr std::array kVariableForms{&kNumber, &kPair, &kColor, &kEvents<kValue>};
constexpr Shape kVariable =
    one_of(kVariableForms, {"a number, two numbers, a colour of four integers, or events of those",
                            "一个数字、两个数字、由四个整数组成的颜色，或由它们构成的事件"});
constexpr Shape kVariables{.kind = Kind::object, .item = &kVariable, .items_may_be_null = true};

constexpr Shape kShader{.kind = Kind::choice, .names = kPresetNames, .prefix = kShaderFileMark};

constexpr std::array kEffectFields{
    needed("start", kBeat),       needed("end", kBeat),         needed("shader", kShader),
    optional("global", kBoolean), optional("vars", kVariables),
};
constexpr Shape kEffect = object(kEffectFields);
constexpr Shape kEffects = list(kEffect);

constexpr std::array kShareForms{&kNumber, &kEvents<kNumber>};
constexpr Shape kShare =
    one_of(kShareForms, {"a number, or events of numbers", "一个数字，或由数字构成的事件"});
constexpr Shape kScale{.kind = Kind::choice, .names = kVideoScaleNames};
constexpr std::array kAttachFields{needed("line", kIndex)};
constexpr Shape kAttach = object(kAttachFields);

constexpr std::array kVideoFields{
    needed("path", kText),     optional("time", kBeat), optional("scale", kScale),
    nullable("alpha", kShare), nullable("dim", kShare), nullable("attach", kAttach),
};
constexpr Shape kVideo = object(kVideoFields);
constexpr Shape kVideos = list(kVideo);

constexpr std::array kTempoFields{needed("time", kBeat), needed("bpm", kNumber)};
constexpr Shape kTempo = object(kTempoFields);
constexpr Shape kTempos = filled_list(kTempo);
constexpr std::array kBpmForms{&kNumber, &kTempos};
constexpr Shape kBpm = one_of(
    kBpmForms, {"a number, or a list of time and bpm", "一个数字，或由 time 和 bpm 组成的列表"});

constexpr std::array kRootFields{needed("bpm", kBpm), optional("effects", kEffects),
                                 optional("videos", kVideos)};
constexpr Shape kRoot = object(kRootFields);

}  // namespace extra_json

constexpr std::array kBreakingRules{Rule::chart_preamble, Rule::beat_denominator, Rule::note_type,
                                    Rule::father_range};

}  // namespace shapes
}  // namespace

const Acceptance& phira_acceptance() {
  static constexpr Acceptance kAcceptance{.rpe = shapes::rpe::kRoot,
                                          .official = shapes::official::kRoot,
                                          .pec = shapes::pec::kCommands,
                                          .breaking_rules = shapes::kBreakingRules};
  return kAcceptance;
}

const Shape& extra_json_shape() { return shapes::extra_json::kRoot; }

}  // namespace chartd
