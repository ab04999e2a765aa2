#pragma once

#include <optional>
#include <string>

#include "tests/support/sample_chart.hpp"

namespace chartd::test {

/// Reads chart.json, extra.json and info.yml as strictly as Phira does, and gives the first reason
/// to refuse them. It shares no code and no table with chartd. The music is an 8 kHz WAV, and
/// info.yml has each key on a line of its own.
std::optional<std::string> strict_refusal(const Files& files);

}  // namespace chartd::test
