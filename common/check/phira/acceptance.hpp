#pragma once

#include "common/chart/acceptance.hpp"
#include "common/chart/json/shape.hpp"

// What Phira 0.8.2 accepts of a chart and of extra.json. It is read from Phira's source, not found
// by running it. info_keys.hpp has the same for the info files.

namespace chartd {

const Acceptance& phira_acceptance();
const Shape& extra_json_shape();

}  // namespace chartd
