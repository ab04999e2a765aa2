#pragma once

#include <string>

namespace chartd {

/// A short playable package with eased speed events, one effect, and its own music and cover.
std::string demo_package();

namespace demo {

std::string chart_json();
std::string music_wav();
std::string cover_png();

}  // namespace demo
}  // namespace chartd
