#include "tests/harness/playtest_results.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "common/base/sha256.hpp"

namespace chartd::test {

std::string results_of_run(const std::string& run, int notes) {
  std::string list;
  for (int note = 0; note < notes; ++note) {
    list += fmt::format(R"({}{{"line":0,"note":{},"grade":"good","error_ms":{}}})",
                        note == 0 ? "" : ",", note, note % 100 - 50);
  }
  return fmt::format(R"({{"run":"{}","player":"Player 1","notes":[{}]}})", run, list);
}

void post_runs(const Daemon& daemon, const std::string& id, int runs, int notes) {
  for (int run = 0; run < runs; ++run) {
    const std::string name = sha256_hex(std::to_string(run)).substr(0, 16);
    const HttpReply reply =
        daemon.call("POST", "/api/v1/charts/" + id + "/results", results_of_run(name, notes));
    if (reply.status != 200) throw std::runtime_error("results refused: " + reply.body);
  }
}

}  // namespace chartd::test
