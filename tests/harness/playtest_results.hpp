#pragma once

#include <string>

#include "tests/harness/daemon.hpp"

namespace chartd::test {

/// The body of a results POST: one run through the first `notes` notes of a Sample.
std::string results_of_run(const std::string& run, int notes);

/// Posts so many runs of that kind, and throws unless each is stored. Their names are in no order,
/// as a phone's are, but the same in every call, so the catalogue's pages are too.
void post_runs(const Daemon& daemon, const std::string& id, int runs, int notes);

}  // namespace chartd::test
