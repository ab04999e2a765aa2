#include <gmock/gmock.h>

#include <set>

#include "common/derive/demo/demo.hpp"
#include "tests/harness/daemon.hpp"
#include "tests/harness/edited_sample.hpp"

namespace chartd::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// A pass through notes `first` to `last` of the sample's line.
struct Lap {
  std::string player = "Ann";
  std::string device = "phone-a";
  bool calibrated = false;
  int first = 0;
  int last = 79;
  std::set<int> missed;
  double error_ms = 0;
  std::pair<int, int> late{0, -1};  ///< these are hit another 50 ms later
  double rate = 1;
};

/// The values at these JSON pointers, in one line.
std::string values_at(const Json& json, const Words& pointers) {
  Json values = Json::array();
  for (const std::string& pointer : pointers)
    values.push_back(json.at(Json::json_pointer(pointer)));
  return dump(values);
}

struct Series : testing::Test {
  std::string route(const std::string& rest) const { return "/api/v1/charts/" + id + rest; }
  void save() { id = daemon.upload(edited.package()); }

  void play(const Lap& lap) {
    Json notes = Json::array();
    for (int note = lap.first; note <= lap.last; ++note) {
      const bool is_late = note >= lap.late.first && note <= lap.late.second;
      const bool is_missed = lap.missed.contains(note);
      notes.push_back({{"line", edited.chart["judgeLineList"].size() - 1},
                       {"note", note},
                       {"grade", is_missed ? "miss" : "perfect"},
                       {"error_ms", is_missed ? Json() : Json(lap.error_ms + (is_late ? 50 : 0))},
                       {"rate", lap.rate}});
    }
    Json body{{"run", std::to_string(++runs)}, {"player", lap.player}, {"notes", notes}};
    if (!lap.device.empty()) body.update({{"device", lap.device}, {"calibrated", lap.calibrated}});
    ASSERT_EQ(verdict(daemon.call("POST", route("/results"), dump(body))), "200");
  }

  void both_play(Lap lap) {
    play(lap);
    lap.player = "Bo";
    lap.device = "phone-b";
    play(lap);
  }

  void mark(double position, const std::string& comment) const {
    const Json body{{"mark", "m"},
                    {"player", "Bo"},
                    {"device", "phone-b"},
                    {"position", position},
                    {"comment", comment}};
    ASSERT_EQ(verdict(daemon.call("POST", route("/marks"), dump(body))), "200");
  }

  Json summary(const std::string& more = "") const {
    return daemon.get_json(route("/playtest?scope=series" + more));
  }

  Daemon daemon;
  EditedSample edited{Sample{.notes = 80}};
  std::string id = daemon.upload(edited.package());
  int runs = 0;
};

TEST_F(Series, ResultsOutliveASaveAndAChangedPlaceShowsBeforeAndAfter) {
  const std::string first = id;
  both_play({.missed = {10, 40, 41}});
  mark(21.8, "too fast");
  edited.notes()[10]["positionX"] = -100;
  edited.insert_line_at_front();
  save();

  Json series = summary();
  EXPECT_EQ(values_at(series, {"/results", "/runs", "/revisions/0/id", "/revisions/0/results",
                               "/revisions/0/carried"}),
            dump({158, 2, first, 160, 158}));
  ASSERT_EQ(series["spots"].size(), 2);
  EXPECT_EQ(
      values_at(series["spots"][0], {"/lines", "/start_beat", "/misses", "/reasons", "/missed_by",
                                     "/marks/0/comment", "/notes/0/note", "/change"}),
      R"([[1],"42:0/1",4,["misses","marks"],[0,1],"too fast",40,null])");
  const Words comparison{"/before/misses", "/before/attempts", "/after/misses", "/after/attempts",
                         "/notes/0/note"};
  EXPECT_EQ(values_at(series["spots"][1], {"/lines", "/start", "/reasons"}),
            R"([[1],6.0,["changed"]])");
  EXPECT_EQ(values_at(series["spots"][1]["change"], comparison), "[2,2,0,0,10]");
  ASSERT_EQ(series["changes"]["passages"].size(), 1);

  both_play({.first = 8, .last = 12});
  series = summary();
  EXPECT_EQ(series["changes"]["since"], first);
  EXPECT_EQ(values_at(series["changes"]["passages"][0], comparison), "[2,2,0,2,10]");
  EXPECT_EQ(values_at(series["spots"][1]["change"], comparison), "[2,2,0,2,10]");

  const Json own = daemon.get_json(route("/playtest"));
  EXPECT_EQ(own["results"], 10);
  EXPECT_EQ(own.size(), 9) << "the fields of the first release";
  EXPECT_EQ(daemon.get_json(route("/playtest?scope=revision"))["results"], 10);

  daemon.stop(kSigTerm);
  ASSERT_GT(std::filesystem::remove_all(daemon.data_dir() / "derived"), 1U);
  daemon.start();
  EXPECT_EQ(summary(), series);

  edited.insert_line_at_front();
  save();
  EXPECT_EQ(values_at(summary(), {"/changes/revision", "/changes/passages", "/spots/0/lines"}),
            "[2,[],[2]]");
  EXPECT_EQ(summary()["spots"].size(), 1) << "the mended place has been retested";
  EXPECT_EQ(values_at(summary("&since=" + first)["changes"]["passages"][0], comparison),
            "[2,2,0,2,10]");
  ASSERT_EQ(daemon.call("DELETE", "/api/v1/charts/" + first).status, 204);
  EXPECT_EQ(summary()["results"], 10);
}

TEST_F(Series, ARemovedNoteIsJudgedByItsNeighboursAndAMovedLineByItsNotes) {
  both_play({.missed = {10, 60}});
  edited.notes().erase(10);
  Json& moves = edited.chart["judgeLineList"][0]["eventLayers"][0]["moveXEvents"];
  moves.push_back(moves[0]);
  moves[1].update({{"startTime", {61, 1, 4}}, {"endTime", {61, 1, 2}}, {"start", 200}});
  save();
  both_play({.last = 78});
  const Json passages = summary()["changes"]["passages"];
  ASSERT_EQ(passages.size(), 2);
  const Words fields{"/start",           "/end",          "/before/misses",
                     "/before/attempts", "/after/misses", "/after/attempts"};
  EXPECT_EQ(values_at(passages[0], fields), "[5.5,6.5,2,6,0,4]");
  EXPECT_EQ(values_at(passages[1], fields), "[31.0,31.5,2,4,0,4]");
}

TEST_F(Series, SlowLapsDoNotEraseAPassageAndADeviceCanBeChosen) {
  both_play({.missed = {20}});
  for (int lap = 0; lap < 20; ++lap) play({.first = 18, .last = 22, .rate = 0.25});
  EXPECT_EQ(summary()["spots"].size(), 0);
  const Json full_speed = summary("&rate=1");
  EXPECT_EQ(values_at(full_speed["spots"][0], {"/misses", "/attempts"}), "[2,2]");
  EXPECT_EQ(dump(full_speed["filters"]["rates"]),
            R"([{"rate":0.25,"results":100},{"rate":1.0,"results":160}])");
  const Json of_one = summary("&device=phone-b");
  EXPECT_EQ(values_at(of_one, {"/results", "/players/0/player", "/filters/devices/0/device"}),
            R"([80,"Bo","phone-a"])");
  EXPECT_EQ(of_one["players"].size(), 1);
}

TEST_F(Series, APassageIsOneSpotAndSoIsOneThatEveryoneHitsLate) {
  const std::set<int> passage{50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62};
  edited.notes()[55]["positionX"] = 700;
  save();
  play({.missed = passage, .error_ms = 60, .late = {14, 29}});
  play({.player = "Bo", .device = "phone-b", .missed = passage, .error_ms = -30, .late = {14, 29}});
  const Json series = summary();
  ASSERT_EQ(series["spots"].size(), 2);
  EXPECT_EQ(
      values_at(series["spots"][0], {"/start", "/end", "/misses", "/lean_ms", "/findings/0/rule"}),
      R"([26.0,32.0,26,null,"note-x-large"])");
  EXPECT_EQ(values_at(series["spots"][1], {"/start", "/end", "/reasons", "/lean_ms", "/lines"}),
            R"([8.0,15.5,["lean"],50.0,[0]])");
  EXPECT_EQ(values_at(series["hits"], {"/total", "/position/0"}), "[134,1.0]");
  EXPECT_EQ(series["hits"]["error_ms"].size(), 134);

  ASSERT_EQ(
      daemon.call("POST", route("/dismissed"), dump(series["spots"][0]["findings"][0])).status,
      204);
  EXPECT_EQ(summary()["spots"][0]["findings"].size(), 0);
}

TEST_F(Series, OffsetAdviceCountsPeopleAndIsNotGivenTwice) {
  play({.device = "", .error_ms = 41});
  play({.error_ms = 41});
  EXPECT_TRUE(summary()["suggested_offset"].is_null()) << "one name, with and without a device";
  play({.player = "Renamed", .device = "phone-c", .error_ms = 41});
  play({.player = "Ann", .device = "phone-c", .error_ms = 41});
  EXPECT_TRUE(summary("&device=phone-c")["suggested_offset"].is_null()) << "one phone, two names";

  play({.device = "phone-c", .calibrated = true, .last = 9, .error_ms = 31});
  Json advice = summary()["offset_advice"];
  EXPECT_EQ(values_at(advice, {"/file", "/field", "/value", "/people/change_ms", "/people/write"}),
            R"(["chart.json","META.offset",0.0,36.0,36.0])");
  ASSERT_EQ(advice["players"].size(), 3);
  EXPECT_EQ(advice["players"][0]["counted"], false);
  EXPECT_EQ(values_at(advice["players"][2], {"/player", "/calibrated", "/hits", "/counted"}),
            R"(["Ann",true,10,true])");

  edited.chart["META"]["offset"] = 20;
  save();
  EXPECT_EQ(values_at(summary()["offset_advice"], {"/value", "/people/change_ms", "/people/write"}),
            "[20.0,16.0,36.0]");
  edited.chart["META"]["offset"] = 36;
  save();
  EXPECT_EQ(values_at(summary(), {"/offset_advice/people", "/changes/passages"}), "[null,[]]");
  edited.chart["META"]["offset"] = 500;
  save();
  EXPECT_EQ(values_at(summary(), {"/offset_advice/people", "/hits/total", "/results"}),
            "[null,0,330]");
}

TEST_F(Series, TheOffsetMeasuredFromTheMusicStandsBesideThePlayers) {
  id = daemon.upload(demo_package());
  const Json measured = daemon.get_json(route("/report?deep=1"))["timing"];
  EXPECT_NEAR(summary()["offset_advice"]["music"]["offset_ms"],
              1000 * measured["suggested_offset_seconds"].get<double>(), 1);
}

TEST_F(Series, ExportsTheReportAndChartctlShowItAndKeepCommentsAsText) {
  const std::string first = id;
  for (int lap = 0; lap < 4; ++lap) both_play({.missed = {10, 40}, .error_ms = 30});
  mark(21, "=1+1<script>\x1b[2J");
  edited.notes()[10]["positionX"] = -100;
  edited.insert_line_at_front();
  edited.chart["META"]["level"] = "AT Lv.16";
  save();
  play({.last = 0, .rate = 0.5});

  const Json records = daemon.get_json(route("/playtest.json?scope=series&rate=1"));
  ASSERT_EQ(records["results"].size(), 640);
  const Words place{"/revision",    "/line",     "/note",  "/played_line",
                    "/played_note", "/position", "/device"};
  EXPECT_EQ(values_at(records["results"][9], place), R"([1,1,9,0,9,5.5,"phone-a"])");
  EXPECT_EQ(values_at(records["results"][10], place), R"([1,null,null,0,10,6.0,"phone-a"])");
  EXPECT_EQ(records["marks"].size(), 1);
  EXPECT_EQ(daemon.get_json(route("/playtest.json"))["results"][0].size(), 11) << "as released";
  EXPECT_THAT(daemon.call("GET", route("/report?format=html")).body,
              AllOf(HasSubstr("Trouble spots"), HasSubstr("8 of 8 missed"),
                    HasSubstr("Bo: =1+1&lt;script&gt;"), Not(HasSubstr("<script"))));

  const TempDir folder;
  EXPECT_THAT(
      daemon.chartctl({"playtest", "2", "--series", "--rate", "1", "-o", folder / "r.csv"}).output,
      AllOf(HasSubstr("Trouble spots"), HasSubstr("Changed since revision 1"), HasSubstr("8/8 → -"),
            HasSubstr("In chart.json, change META.offset from 0 to 30."),
            HasSubstr("Bo (+30 ms, not calibrated)"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(read_bytes(folder / "r.csv"),
              AllOf(HasSubstr(",revision,played_line,"), HasSubstr("\"'=1+1<script>")));

  const Json diff = daemon.get_json(route("/diff?match=content&from=" + first));
  EXPECT_EQ(
      values_at(diff, {"/counts", "/changes/0/kind", "/changes/0/after", "/changes/2/line",
                       "/changes/2/from_line", "/moved_lines"}),
      R"([{"added":1,"changed":2,"removed":0},"info",{"level":"AT Lv.16"},1,0,[{"count":1,"from":0,"to":1}]])");
  EXPECT_EQ(daemon.get_json(route("/diff?from=" + first))["counts"]["removed"], 80);
  EXPECT_THAT(daemon.chartctl({"diff", "1", "r2"}).output,
              AllOf(HasSubstr("1 added, 0 removed, 2 changed"), HasSubstr("new numbers: 0 → 1")));
  EXPECT_THAT(daemon.chartctl({"diff", "1", "3"}).errors, HasSubstr("has no revision 3"));
  EXPECT_EQ(daemon.chartctl({"use", "rev1"}).status, 0);
  EXPECT_EQ(daemon.current_id(), first);
}

TEST_F(Series, ARevisionThatCannotBeReadIsLeftOutAndSaidToBe) {
  play({});
  const std::string first = id;
  edited.insert_line_at_front();
  save();
  play({.last = 4});
  daemon.stop(kSigTerm);
  ASSERT_GT(std::filesystem::remove_all(daemon.data_dir() / "derived"), 1U);
  ASSERT_TRUE(std::filesystem::remove(daemon.data_dir() / "packages" / (first + ".pez")));
  daemon.start();
  EXPECT_EQ(values_at(summary(), {"/results", "/revisions/0/counted", "/revisions/1/counted"}),
            "[5,true,false]");
  EXPECT_EQ(daemon.get_json(route("/playtest.json?scope=series"))["results"].size(), 85);
}

TEST_F(Series, BadParametersAreRefusedAndAnUnchangedAnswerIsNotSentAgain) {
  const std::string other = daemon.upload(Sample{.name = "Other"}.package());
  for (const std::string& rest :
       Words{"/playtest?scope=all", "/playtest?rate=fast", "/playtest.csv?rate=-1",
             "/playtest?device=", "/playtest?scope=series&since=" + other,
             "/diff?match=name&from=" + other}) {
    EXPECT_EQ(verdict(daemon.call("GET", route(rest))), "400 bad-parameter") << rest;
  }
  EXPECT_EQ(verdict(daemon.call(
                "POST", route("/results"),
                R"({"run":"r","device":7,"notes":[{"line":0,"note":0,"grade":"miss"}]})")),
            "400 bad-request");

  const std::string target = route("/playtest?scope=series");
  const NamedValues known{{"If-None-Match", daemon.call("GET", target).header("etag")}};
  EXPECT_EQ(daemon.call("GET", target, {}, known).status, 304);
  play({.last = 0});
  EXPECT_EQ(daemon.call("GET", target, {}, known).status, 200);
}

TEST(SeriesOfFormat1, ItsRecordsShowInTheLaterRevision) {
  const TempDir copy;
  std::filesystem::copy(source_path("tests/data-folders/format-1"), copy.path(),
                        std::filesystem::copy_options::recursive);
  const Daemon daemon({"--data-dir", copy.path()});
  const Json series = daemon.get_json("/api/v1/charts/current/playtest?scope=series");
  EXPECT_EQ(values_at(series, {"/revisions/0/revision", "/revisions/0/results", "/changes/revision",
                               "/marks/0/comment", "/filters/devices/0/device"}),
            R"([1,2,1,"看不清","Player 1"])");
  EXPECT_EQ(values_at(series, {"/results", "/players/0/miss", "/spots/0/reasons",
                               "/changes/passages/0/before/attempts"}),
            R"([1,1,["misses","marks","changed"],1])");
}

}  // namespace
}  // namespace chartd::test
