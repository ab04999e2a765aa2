#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// What Phira accepts in the info files. It knows a key only in exactly this spelling, and lets any
// other key hold anything.

namespace chartd {

enum class InfoType : std::uint8_t {
  text,  ///< any scalar, also an empty one
  number,
  integer,  ///< of 32 bits
  boolean,
  text_list,
  time,    ///< RFC 3339
  format,  ///< one of kPhiraFormatNames
};

struct InfoYmlKey {
  std::string_view name;
  InfoType type;
  bool may_be_null = false;
};

/// Each may stand only once. A number, an integer or a boolean must not be in quotes.
inline constexpr auto kInfoYmlKeys = std::to_array<InfoYmlKey>({
    {.name = "name", .type = InfoType::text},
    {.name = "level", .type = InfoType::text},
    {.name = "charter", .type = InfoType::text},
    {.name = "composer", .type = InfoType::text},
    {.name = "illustrator", .type = InfoType::text},
    {.name = "chart", .type = InfoType::text},
    {.name = "music", .type = InfoType::text},
    {.name = "illustration", .type = InfoType::text},
    {.name = "intro", .type = InfoType::text},
    {.name = "tip", .type = InfoType::text, .may_be_null = true},
    {.name = "unlockVideo", .type = InfoType::text, .may_be_null = true},
    {.name = "tags", .type = InfoType::text_list},
    {.name = "difficulty", .type = InfoType::number},
    {.name = "previewStart", .type = InfoType::number},
    {.name = "previewEnd", .type = InfoType::number, .may_be_null = true},
    {.name = "aspectRatio", .type = InfoType::number},
    {.name = "backgroundDim", .type = InfoType::number},
    {.name = "lineLength", .type = InfoType::number},
    {.name = "offset", .type = InfoType::number},
    {.name = "holdPartialCover", .type = InfoType::boolean},
    {.name = "noteUniformScale", .type = InfoType::boolean},
    {.name = "forceAspectRatio", .type = InfoType::boolean},
    {.name = "useRpe170Speed", .type = InfoType::boolean, .may_be_null = true},
    {.name = "useAttachUiFix", .type = InfoType::boolean, .may_be_null = true},
    {.name = "id", .type = InfoType::integer, .may_be_null = true},
    {.name = "uploader", .type = InfoType::integer, .may_be_null = true},
    {.name = "created", .type = InfoType::time, .may_be_null = true},
    {.name = "updated", .type = InfoType::time, .may_be_null = true},
    {.name = "chartUpdated", .type = InfoType::time, .may_be_null = true},
    {.name = "format", .type = InfoType::format, .may_be_null = true},
});

/// The first three are in the order of ChartFormat.
inline constexpr auto kPhiraFormatNames =
    std::to_array<std::string_view>({"rpe", "pec", "pgr", "pbc"});

/// In info.txt and info.csv, each of these is a number with nothing round it. All else is text.
inline constexpr auto kPlainInfoNumberKeys =
    std::to_array<std::string_view>({"AspectRatio", "BackgroundDim"});

/// What Phira takes for a credit that is not given, and for a difficulty.
inline constexpr std::string_view kUnknownCredit = "UK";
inline constexpr double kDefaultDifficulty = 10;

}  // namespace chartd
