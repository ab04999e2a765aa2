#pragma once

#include <string>
#include <string_view>

#include "common/chart/json/json_value.hpp"
#include "common/findings/findings.hpp"

// How findings speak of a JSON value.

namespace chartd {

/// Such as "startTime", or "startTime[2]".
std::string name_of(const JsonValue& value);

/// A scalar as it is written, or "a list" or "an object".
Text shown(JsonValue& value);

/// The sentence for an object that has no such member.
Text lacks_member(const JsonValue& object, std::string_view key);

/// With the judge line and the layer, in a chart.
Place place_of(const JsonValue& value, const std::string& file);

}  // namespace chartd
