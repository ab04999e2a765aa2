// Marks, answers and dismissed findings, which belong to a whole series.

#include <gmock/gmock.h>

#include "server/playtest/marks.hpp"
#include "tests/harness/daemon.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::test {
namespace {

/// A revision of the sample, whose one line has notes.
struct Edit {
  double bpm = 120;
  int offset_ms = 0;
  int lines_in_front = 0;

  std::string package() const {
    std::vector<ZipEntry> files = Sample().files();
    Json chart = Json::parse(Sample().chart());
    chart["BPMList"] = Json::array({{{"bpm", bpm}, {"startTime", {0, 0, 1}}}});
    chart["META"]["offset"] = offset_ms;
    Json& lines = chart["judgeLineList"];
    Json bare = lines[0];
    bare["notes"] = Json::array();
    bare["Name"] = "Bare";
    lines.insert(lines.begin(), lines_in_front, bare);
    std::ranges::find(files, "chart.json", &ZipEntry::name)->bytes = chart.dump();
    return write_zip(files);
  }
};

struct SeriesFeedback : testing::Test {
  static std::string path(const std::string& id, const std::string& rest = "") {
    return "/api/v1/charts/" + id + rest;
  }

  HttpReply host(const std::string& method, const std::string& target,
                 const std::string& body = "") const {
    return daemon.call(method, target, body, {{"Authorization", "Bearer " + daemon.token()}});
  }
  std::string as_host(const std::string& method, const std::string& target,
                      const Json& body) const {
    return verdict(host(method, target, dump(body)));
  }
  std::string as_guest(const std::string& method, const std::string& target,
                       const Json& body) const {
    return verdict(daemon.call(method, target, dump(body)));
  }

  std::string save(const Edit& edit) const {
    return Json::parse(host("PUT", "/test.pez", edit.package()).body).at("id");
  }
  Json marks(const std::string& id) const { return daemon.get_json(path(id, "/marks"))["marks"]; }
  Json dismissed(const std::string& id) const {
    return daemon.get_json(path(id, "/dismissed"))["dismissed"];
  }

  Daemon daemon{{"--trust-loopback=false"}};
  const std::string first = save({});
  /// At beat 4.
  const Json mark{{"mark", "../m"},
                  {"player", "Ann"},
                  {"device", "phone-1"},
                  {"position", 2},
                  {"comment", "<b>=看不清</b>"}};
  const Json answer{{"mark", "../m"}, {"answer", "a"}, {"player", "Bo"}, {"comment", "Same here"}};
  const Json finding{{"rule", "event-overlap"}, {"line", 0}, {"layer", 0}, {"beat", "4:0/1"}};
};

TEST_F(SeriesFeedback, AMarkFollowsItsBeatAndKeepsItsAnswersThroughACrash) {
  ASSERT_EQ(as_guest("POST", path(first, "/marks"), mark), "200");
  const std::string slower = save({.bpm = 60, .offset_ms = 500});
  for (int twice = 0; twice < 2; ++twice) {
    EXPECT_EQ(as_guest("POST", path(slower, "/answers"), answer), "200");
  }
  EXPECT_EQ(as_host("POST", path(first, "/answers"),
                    {{"mark", "../m"}, {"answer", "0"}, {"comment", "Mended"}}),
            "200");
  EXPECT_EQ(as_host("PATCH", path(slower, "/marks"), {{"mark", "../m"}, {"resolved", true}}),
            "204");
  daemon.stop(kSigKill);
  daemon.start();

  ASSERT_EQ(marks(slower).size(), 1);
  const Json placed = marks(slower)[0];
  EXPECT_EQ(placed["position"], 4.5);
  EXPECT_EQ(placed["beat"], "4:0/1");
  EXPECT_EQ(placed["revision"], 1);
  EXPECT_EQ(placed["device"], "phone-1");
  EXPECT_EQ(placed["comment"], mark["comment"]);
  EXPECT_TRUE(placed["resolved_at"].is_string());
  ASSERT_EQ(placed["answers"].size(), 2);
  EXPECT_EQ(placed["answers"][0]["by_host"], false);
  EXPECT_EQ(placed["answers"][1]["by_host"], true);
  EXPECT_EQ(marks(first)[0]["position"], 2);
  // A revision's own summary has only its own marks.
  EXPECT_EQ(daemon.get_json(path(slower, "/playtest"))["marks"].size(), 0);

  as_host("PATCH", path(first, "/marks"), {{"mark", "../m"}, {"resolved", false}});
  EXPECT_TRUE(marks(slower)[0]["resolved_at"].is_null());
}

TEST_F(SeriesFeedback, AGuestNeitherResolvesDismissesDeletesNorRewritesTheHost) {
  as_host("POST", path(first, "/marks"), mark);
  const Json before = marks(first);
  EXPECT_EQ(before[0]["by_host"], true);
  const std::string refused = "401 token-required";
  EXPECT_EQ(as_guest("PATCH", path(first, "/marks"), {{"mark", "../m"}, {"resolved", true}}),
            refused);
  EXPECT_EQ(as_guest("DELETE", path(first, "/marks"), mark), refused);
  EXPECT_EQ(as_guest("POST", path(first, "/dismissed"), finding), refused);
  EXPECT_EQ(as_guest("DELETE", path(first, "/dismissed"), finding), refused);
  as_guest("POST", path(first, "/marks"), {{"mark", "../m"}, {"position", 2}, {"comment", "Mine"}});
  EXPECT_EQ(marks(first), before);
  EXPECT_EQ(dismissed(first).size(), 0);
}

TEST_F(SeriesFeedback, WhatIsDeletedStaysAwayThoughItIsSentAgain) {
  as_guest("POST", path(first, "/marks"), mark);
  as_guest("POST", path(first, "/answers"), answer);
  EXPECT_EQ(as_host("DELETE", path(first, "/marks"), answer), "204");
  as_guest("POST", path(first, "/answers"), answer);
  EXPECT_EQ(marks(first).at(0)["answers"].size(), 0);

  const HttpReply listed = daemon.call("GET", path(first, "/marks"));
  const NamedValues known{{"If-None-Match", listed.header("etag")}};
  EXPECT_EQ(daemon.call("GET", path(first, "/marks"), "", known).status, 304);
  EXPECT_EQ(daemon.get_json(path(first, "/playtest"))["marks"].size(), 1);
  EXPECT_EQ(as_host("DELETE", path(first, "/marks"), mark), "204");
  EXPECT_EQ(daemon.call("GET", path(first, "/marks"), "", known).status, 200);
  EXPECT_EQ(as_guest("POST", path(first, "/marks"), mark), "200");
  EXPECT_EQ(marks(first).size(), 0);
  EXPECT_EQ(daemon.get_json(path(first, "/playtest"))["marks"].size(), 0);
  EXPECT_EQ(daemon.get_json(path(first, "/playtest.json"))["marks"].size(), 0);
  EXPECT_EQ(as_guest("POST", path(first, "/answers"), answer), "404 not-found");
}

TEST_F(SeriesFeedback, BadInputIsRefusedAndChangesNothing) {
  as_guest("POST", path(first, "/marks"), mark);
  const auto with = [](Json body, const char* key, const Json& value) {
    body[key] = value;
    return body;
  };
  const std::string bad = "400 bad-request";
  EXPECT_EQ(as_guest("POST", path(first, "/marks"), with(mark, "device", std::string(65, 'd'))),
            bad);
  EXPECT_EQ(as_guest("POST", path(first, "/answers"), with(answer, "comment", " \n")), bad);
  EXPECT_EQ(as_host("PATCH", path(first, "/marks"), with(mark, "resolved", "yes")), bad);
  EXPECT_EQ(as_host("POST", path(first, "/dismissed"), with(finding, "rule", "no-such")), bad);
  EXPECT_EQ(as_host("POST", path(first, "/dismissed"), with(finding, "line", -1)), bad);
  const std::string other =
      Json::parse(host("PUT", "/test.pez", Sample{.name = "Other"}.package()).body).at("id");
  EXPECT_EQ(as_guest("POST", path(other, "/answers"), answer), "404 not-found");
  EXPECT_EQ(marks(other).size(), 0);

  for (int i = 0; i < server::playtest::kMostAnswers; ++i) {
    as_guest("POST", path(first, "/answers"), with(answer, "answer", std::to_string(i)));
  }
  EXPECT_EQ(as_guest("POST", path(first, "/answers"), answer), bad);
  EXPECT_EQ(as_guest("POST", path(first, "/answers"), with(answer, "answer", "0")), "200");
  EXPECT_EQ(marks(first).at(0)["answers"].size(), server::playtest::kMostAnswers);
  EXPECT_EQ(dismissed(first).size(), 0);
}

TEST_F(SeriesFeedback, ADismissedFindingFollowsItsLineAndComesBackFromAnyRevision) {
  EXPECT_EQ(as_host("POST", path(first, "/dismissed"), finding), "204");
  const std::string second = save({.lines_in_front = 2});
  Json moved = finding;
  moved["line"] = 2;
  EXPECT_EQ(dismissed(second), Json::array({moved}));

  // In the second revision, this names another line.
  as_host("DELETE", path(second, "/dismissed"), finding);
  EXPECT_EQ(dismissed(first), Json::array({finding}));
  EXPECT_EQ(as_host("DELETE", path(second, "/dismissed"), moved), "204");
  EXPECT_EQ(dismissed(first).size(), 0);
}

TEST_F(SeriesFeedback, ItOutlivesItsRevisionButNotItsSeries) {
  const std::string second = save({.offset_ms = 250, .lines_in_front = 1});
  as_guest("POST", path(first, "/marks"), mark);
  as_guest("POST", path(first, "/answers"), answer);
  as_guest("POST", path(second, "/marks"), {{"mark", "../m"}, {"position", 9}});
  as_host("POST", path(first, "/dismissed"), finding);
  const Json before = marks(second);
  ASSERT_EQ(before.size(), 2);

  ASSERT_EQ(host("DELETE", path(first)).status, 204);
  const Json after = marks(second);
  ASSERT_EQ(after.size(), 2);
  for (const char* key : {"position", "revision", "comment", "device", "answers", "recorded_at"}) {
    EXPECT_EQ(after[0][key], before[0][key]) << key;
  }
  EXPECT_EQ(after[0]["position"], 2.25);
  EXPECT_EQ(dismissed(second).at(0)["line"], 1);
  EXPECT_EQ(daemon.get_json(path(second, "/playtest"))["marks"].size(), 1);

  ASSERT_EQ(host("DELETE", path(second)).status, 204);
  EXPECT_EQ(marks(save({})).size(), 0);
  EXPECT_EQ(dismissed(first).size(), 0);
}

}  // namespace
}  // namespace chartd::test
