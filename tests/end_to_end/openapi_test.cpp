#include <gmock/gmock.h>
#include <yaml-cpp/yaml.h>

#include <set>

#include "common/base/text.hpp"
#include "common/derive/demo/demo.hpp"
#include "server/api/api.hpp"
#include "server/runtime/thread_pools.hpp"
#include "tests/end_to_end/tunable_phone.hpp"
#include "tests/harness/playtest_group.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::test {
namespace {

using Operations = std::set<std::string>;

Operations real_operations() {
  const server::Settings settings;
  const server::ServerClock clock;
  const server::Access access(settings, "");
  const server::Reachability reachability(settings, 0);
  server::Network network;
  server::ThreadPools pools(settings, network);
  server::Metrics metrics;
  server::Publisher publisher(settings, metrics, nullptr, nullptr);
  server::SummaryCache summaries;
  server::DeskFeed desks;
  server::Api api{settings, clock,     access, reachability, pools,
                  metrics,  publisher, desks,  summaries};
  server::Router router;
  add_routes(router, api);
  Operations operations;
  for (const server::Route* route : router.routes()) {
    std::string path = route->pattern;
    if (path.ends_with("...}")) path.erase(path.size() - 4, 3);
    if (!path.starts_with("/app/")) operations.insert(lower_case(route->method) + " " + path);
  }
  return operations;
}

/// Holds replies against the document. A key that it does not describe is a fault.
class Document {
 public:
  explicit Document(const std::string& yaml) : root_(YAML::Load(yaml)) {}

  Operations operations() const {
    Operations all;
    for (const auto& path : root_["paths"]) {
      for (const auto& item : path.second) {
        if (item.first.Scalar() != "parameters")
          all.insert(item.first.Scalar() + " " + path.first.Scalar());
      }
    }
    return all;
  }

  void check(const std::string& method, const std::string& path, const HttpReply& reply) const {
    const YAML::Node responses = root_["paths"][path][method]["responses"];
    const std::string status = std::to_string(reply.status);
    ASSERT_TRUE(responses[status] || reply.status >= 400) << status;
    const YAML::Node content =
        resolved(responses[responses[status] ? status : "default"])["content"];
    if (!content) {
      EXPECT_EQ(reply.body, "");
      return;
    }
    const std::string type =
        reply.header("content-type").substr(0, reply.header("content-type").find(';'));
    ASSERT_TRUE(content["*/*"] || content[type]) << type;
    if (content["application/json"])
      check_value(Json::parse(reply.body), content[type]["schema"], "");
  }

 private:
  YAML::Node resolved(const YAML::Node& node) const {
    if (!node["$ref"]) return node;
    const auto parts = split(node["$ref"].Scalar(), '/');
    return root_["components"][std::string(parts.at(2))][std::string(parts.at(3))];
  }

  static Words listed(const YAML::Node& node) {
    return node.IsSequence() ? node.as<Words>() : Words{node.Scalar()};
  }

  void check_value(const Json& value, const YAML::Node& given, const std::string& place) const {
    const YAML::Node schema = resolved(given);
    if (schema["enum"]) {
      const std::string name = value.is_null() ? "null" : value.get<std::string>();
      EXPECT_THAT(listed(schema["enum"]), testing::Contains(name)) << place;
      return;
    }
    const std::string type = value.type_name();
    EXPECT_THAT(listed(schema["type"]), testing::Contains(testing::AnyOf(
                                            type, value.is_number_integer() ? "integer" : type)))
        << place;
    if (value.is_array()) {
      for (const Json& item : value) check_value(item, schema["items"], place + "[]");
    }
    if (!value.is_object() || !schema["properties"]) return;
    for (const std::string& key : schema["required"] ? listed(schema["required"]) : Words{}) {
      EXPECT_TRUE(value.contains(key)) << place << " lacks " << key;
    }
    for (const auto& [key, member] : value.items()) {
      const std::string inner = std::string(place).append(".").append(key);
      ASSERT_TRUE(schema["properties"][key]) << inner << " is not described";
      check_value(member, schema["properties"][key], inner);
    }
  }

  const YAML::Node root_;
};

TEST(OpenApi, DescribesEveryRouteAndItsReplies) {
  const TempDir nothing;
  const Daemon daemon({"--watch", nothing.path()});
  const Document document(daemon.call("GET", "/api/v1/openapi.yaml").body);
  EXPECT_EQ(document.operations(), real_operations());

  const std::string earlier = daemon.upload(Sample{.notes = 0}.package());
  const std::string id = daemon.upload(demo_package());
  const PlaytestGroup members(daemon, 1);
  const std::map<std::string, std::string> fillings{
      {"{id}", id},
      {"{room}", "main"},
      {"{name}", "chart.json"},
      {"{sha256}", daemon.get_json("/api/v1/charts/current")["music"]["sha256"]}};
  Operations untried = document.operations();
  const auto try_out = [&](const std::string& method, const std::string& path,
                           const std::string& body, int status, std::string target = "") {
    if (target.empty()) target = path + "?from=" + earlier;
    for (const auto& [placeholder, value] : fillings) {
      if (const auto at = target.find(placeholder); at != std::string::npos)
        target.replace(at, placeholder.size(), value);
    }
    SCOPED_TRACE(method + " " + target);
    const HttpReply reply = daemon.call(method, target, body);
    EXPECT_EQ(reply.status, status) << reply.body;
    document.check(lower_case(method), path, reply);
    untried.erase(lower_case(method) + " " + path);
    return reply.body;
  };

  const std::string chart = "/api/v1/charts/{id}", room = "/api/v1/rooms/{room}";
  try_out("PUT", "/test.pez", Sample().package(), 201);
  try_out("POST", "/test.pez", "broken", 422);
  try_out("POST", "/api/v1/validate", "{\"judgeLineList\": [", 422);
  try_out("POST", "/api/v1/login", dump({{"token", daemon.token()}}), 200);
  try_out("PUT", "/api/v1/charts/current", dump({{"id", id}}), 200);
  try_out("PATCH", chart, R"({"pinned":true})", 200);
  try_out("POST", chart + "/results", R"({"run":"r","notes":[{"line":0,"note":0,"grade":"miss"}]})",
          200);
  try_out("POST", chart + "/marks", R"({"mark":"m","position":1})", 200);
  try_out("POST", chart + "/answers", R"({"mark":"m","answer":"a","comment":"Yes"})", 200);
  try_out("POST", chart + "/answers", R"({"mark":"m","answer":"b","comment":"No"})", 200);
  try_out("DELETE", chart + "/marks", R"({"mark":"m","answer":"b"})", 204);
  try_out("PATCH", chart + "/marks", R"({"mark":"m","resolved":true})", 204);
  try_out("POST", chart + "/dismissed", R"({"rule":"tempo-drift","line":0,"beat":"1:0/1"})", 204);
  try_out("DELETE", chart + "/dismissed", R"({"rule":"offset-mismatch"})", 204);
  try_out("POST", chart + "/replays", R"({"run":"r","pieces":[{"format":1,"piece":"p","start":0,
          "end":1,"rate":1,"preset":"phira","mirrored":false,"scale_x":1,"scale_y":1,"steps":"AA",
          "judge":{"opened":1,"reached":1,"unsettled":[{"note":0}]}}]})",
          200);
  try_out("POST", room + "/control", R"({"action":"loop","start":1,"end":2})", 200);
  RawSocket phone(daemon.port());
  join_ready_to_tune(daemon, phone);
  const Json tuning = Json::parse(try_out("POST", room + "/tuning", "", 200));
  try_out("POST", room + "/tuning/results",
          dump({{"id", tuning["id"]}, {"results", Json::array()}}), 204);
  try_out("PUT", room, "{}", 201, "/api/v1/rooms/side");
  try_out("DELETE", room, "", 204, "/api/v1/rooms/side");
  const TempDir other;
  const std::string source = dump({{"kind", "watch"}, {"source", other.path().string()}});
  try_out("POST", "/api/v1/sources", source, 201);
  try_out("DELETE", "/api/v1/sources", source, 204);
  try_out("GET", room + "/ws", "", 400);
  const std::string played = daemon.upload(Sample{.first_x = 700}.package());
  daemon.call("POST", "/api/v1/charts/" + played + "/results",
              R"({"run":"r","device":"d","notes":[{"line":0,"note":0,"grade":"miss"},
                  {"line":0,"note":1,"grade":"bad","error_ms":-170}]})");
  const std::string changed = "/api/v1/charts/" + daemon.upload(Sample{.first_x = 701}.package());
  daemon.call("POST", changed + "/marks", R"({"mark":"m","position":1})");
  for (const std::string route : {"/playtest", "/playtest.json"}) {
    try_out("GET", chart + route, "", 200, changed + route + "?scope=series");
  }
  try_out("GET", chart + "/diff", "", 200, changed + "/diff?match=content&from=" + played);
  for (const std::string& operation : Operations(untried)) {
    if (operation.starts_with("get ")) try_out("GET", operation.substr(4), "", 200);
  }
  try_out("DELETE", chart, "", 204);
  try_out("GET", chart, "", 404);
  EXPECT_THAT(untried, testing::IsEmpty());
}

}  // namespace
}  // namespace chartd::test
