#include <fmt/core.h>

#include <random>
#include <stdexcept>

#include "common/time/percentile.hpp"
#include "tests/bench/server/benches.hpp"
#include "tests/harness/edited_sample.hpp"

namespace chartd::bench {
namespace {

constexpr int kSeriesRevisions = 30;
constexpr int kSeriesNotes = 2000;
constexpr int kRunsOfARevision = 5;

/// The sample's notes, ten to a second as in a hard chart.
test::EditedSample dense_sample(const std::string& name) {
  test::EditedSample edited({.name = name, .notes = kSeriesNotes, .music_seconds = 210});
  for (int note = 0; note < kSeriesNotes; ++note) {
    Json& fields = edited.notes()[note];
    fields["startTime"] = fields["endTime"] = {2 + note / 5, note % 5, 5};
  }
  return edited;
}

/// Posts the runs of eight people, who miss one note in ten and scatter by 30 ms.
class SimulatedPlayers {
 public:
  void play(const test::Daemon& daemon, const std::string& id, std::size_t line, int notes) {
    Json list = Json::array();
    for (int note = 0; note < notes; ++note) {
      const bool is_missed = random_() % 10 == 0;
      list.push_back({{"line", line},
                      {"note", note},
                      {"grade", is_missed ? "miss" : "perfect"},
                      {"error_ms", is_missed ? Json() : Json(std::round(error_ms_(random_)))}});
    }
    const int person = ++runs_ % 8;
    const Json body{{"run", fmt::format("{:016x}", random_())},
                    {"player", fmt::format("Player {}", person)},
                    {"device", fmt::format("{:016x}", person)},
                    {"notes", list}};
    const HttpReply reply = daemon.call("POST", "/api/v1/charts/" + id + "/results", dump(body));
    if (reply.status != 200) throw std::runtime_error("results refused: " + reply.body);
  }

 private:
  std::mt19937_64 random_{1};
  std::normal_distribution<double> error_ms_{0, 30};
  int runs_ = 0;
};

double summary_seconds(const test::Daemon& daemon, const std::string& id,
                       const std::string& query) {
  return seconds_for([&] {
    const HttpReply reply = daemon.call("GET", "/api/v1/charts/" + id + "/playtest" + query);
    if (reply.status != 200) throw std::runtime_error("summary refused: " + reply.body);
  });
}

}  // namespace

void series_summary() {
  constexpr int kRounds = 7;
  const std::string series = "?scope=series&rate=1";
  test::Daemon daemon({"--no-log-requests"});
  SimulatedPlayers players;

  const std::string single = daemon.upload(dense_sample("One").package());
  for (int run = 0; run < kSeriesRevisions * kRunsOfARevision; ++run) {
    players.play(daemon, single, 0, kSeriesNotes);
  }
  // Each save changes ten notes, and every third inserts a line.
  test::EditedSample edited = dense_sample("Thirty");
  std::string newest;
  std::size_t line = 0;
  for (int revision = 0; revision < kSeriesRevisions; ++revision) {
    for (int note = 0; note < 10; ++note) edited.notes()[60 * revision + note]["positionX"] = -200;
    if (revision % 3 == 2) edited.insert_line_at_front();
    newest = daemon.upload(edited.package());
    line = edited.chart["judgeLineList"].size() - 1;
    for (int run = 0; run < kRunsOfARevision; ++run)
      players.play(daemon, newest, line, kSeriesNotes);
  }
  for (const std::string& id : {single, newest}) summary_seconds(daemon, id, series);

  std::vector<double> first_ms, against_plain, against_one, again;
  for (int round = 0; round < kRounds; ++round) {
    // A restart drops the kept summaries, and not the cached files.
    daemon.stop(test::kSigTerm);
    daemon.start();
    wait_until_idle(daemon);
    const double plain = summary_seconds(daemon, single, "");
    const double of_one = summary_seconds(daemon, single, series);
    const double of_thirty = summary_seconds(daemon, newest, series);
    players.play(daemon, newest, line, 1);
    again.push_back(100 * summary_seconds(daemon, newest, series) / of_thirty);
    first_ms.push_back(1000 * of_thirty);
    against_plain.push_back(of_thirty / plain);
    against_one.push_back(of_thirty / of_one);
  }
  report(fmt::format("The series summary of 300,000 results in 30 revisions ({:.0f} ms) / in one",
                     percentile(first_ms, 50)),
         with_spread(against_one), "at most 2", percentile(against_one, 50) <= 2);
  report("The same / the plain summary of that one revision", with_spread(against_plain),
         "at most 2", percentile(against_plain, 50) <= 2);
  report("The series summary after one new result, in percent of the first", with_spread(again),
         "at most 10", percentile(again, 50) <= 10);
}

}  // namespace chartd::bench
