#pragma once

#include <string>

#include "client/lib/client.hpp"

namespace chartd::cli {

inline constexpr const char* kIdHelp = "A chart's id, the start of one, or current.";

/// The start of an id, as tables show it.
std::string short_id(const std::string& id);

/// Takes "current", a whole id, or a start of at least four digits that only one chart has.
std::string full_id(const client::Client& client, const std::string& given);

}  // namespace chartd::cli
