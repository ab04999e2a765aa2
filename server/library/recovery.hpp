#pragma once

#include <iosfwd>

#include "server/library/library.hpp"

namespace chartd::server {

/// Lists the intact packages that the catalogue does not know, as after a crash in the middle of an
/// upload or the loss of the catalogue. Damaged ones are set aside.
void adopt_unlisted_packages(Library& library);

/// Checks the catalogue, and rebuilds it if it is damaged. Then checks each package against its
/// hash, and rebuilds the caches. A damaged package is named and stays listed. Returns whether all
/// was sound.
bool verify_store(const Settings& settings, std::ostream& out);

}  // namespace chartd::server
