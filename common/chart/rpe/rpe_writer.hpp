#pragma once

#include <string>

#include "common/chart/chart_reader.hpp"

namespace chartd {

/// The chart as RPE's JSON, with every field that Phira needs and with the types that it wants.
/// It is written from the beats, not the seconds; a beat is within 1e-9 of the model's, and the
/// offset is rounded to milliseconds. `unknown` is matched by the items' origins.
std::string write_rpe(const Chart& chart, const UnknownKeys& unknown = {});

}  // namespace chartd
