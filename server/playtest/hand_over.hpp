#pragma once

#include <string>

#include "server/library/library.hpp"

namespace chartd::server {

/// For a revision that is about to be removed, by its id or "current". Its marks and dismissed
/// findings belong to the series, so they pass to the newest other revision. On a full disk they
/// do not, since a removal must work there.
void hand_over_feedback(Library& library, const std::string& id);

}  // namespace chartd::server
