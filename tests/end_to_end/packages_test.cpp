#include <gmock/gmock.h>

#include "common/base/sha256.hpp"
#include "common/findings/limits.hpp"
#include "tests/harness/daemon.hpp"
#include "tests/harness/raw_socket.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string upload_head(const std::string& fields) {
  return "PUT /test.pez HTTP/1.1\r\nHost: localhost\r\n" + fields + "\r\n\r\n";
}

struct Packages : testing::Test {
  Daemon daemon;
  TempDir folder;
  std::string package = Sample().package();
  std::string id = sha256_hex(package);
};

TEST_F(Packages, GoUpWithCurlInEveryFormAndComeBackByteForByte) {
  EXPECT_EQ(verdict(daemon.call("GET", "/test.pez")), "404 no-current-chart");
  const std::string file = folder / "test.pez";
  int form = 0;
  for (const Words& how : {Words{"-T", file},
                           {"--data-binary", "@" + file},
                           {"-F", "note=x", "-F", "file=@" + file},
                           {"-H", "Transfer-Encoding: chunked", "-T", file}}) {
    const std::string bytes = Sample{.notes = ++form}.package();
    write_bytes(file, bytes);
    const Words curl =
        Words{"curl", "-s", "-w", "%{stderr}%{http_code}", daemon.url() + "/test.pez"} + how;
    const Outcome first = run(curl);
    EXPECT_EQ(first.errors, "201") << first.output;
    EXPECT_EQ(Json::parse(first.output)["id"], sha256_hex(bytes));
    EXPECT_EQ(Json::parse(first.output)["chart"]["notes"], form);
    EXPECT_EQ(run(curl).errors, "200");
    EXPECT_EQ(daemon.call("GET", "/test.pez").body, bytes);
  }
}

TEST_F(Packages, TheServerAsksForTheBodyAndKeepsTheConnection) {
  RawSocket socket(daemon.port());
  socket.send(
      upload_head("Expect: 100-continue\r\nContent-Length: " + std::to_string(package.size())));
  EXPECT_EQ(socket.read_head().status, 100);
  socket.send(package + "HEAD /test.pez HTTP/1.1\r\n\r\nGET /healthz HTTP/1.1\r\n\r\n");
  EXPECT_EQ(socket.read_reply().status, 201);
  const HttpReply head = socket.read_head();
  EXPECT_EQ(head.header("content-length"), std::to_string(package.size()));
  EXPECT_EQ(head.header("content-type"), "application/octet-stream");
  EXPECT_EQ(head.header("content-disposition"), "attachment; filename=\"test.pez\"");
  EXPECT_EQ(socket.read_reply().status, 200);
}

TEST_F(Packages, RangesAndTagsFollowHttp) {
  daemon.upload(package);
  const std::string tag = '"' + id + '"';
  const auto get = [&](const NamedValues& headers) {
    return daemon.call("GET", "/test.pez", "", headers);
  };
  EXPECT_EQ(get({}).header("etag"), tag);
  EXPECT_EQ(get({{"If-None-Match", "\"x\", W/" + tag}}).status, 304);
  const HttpReply part = get({{"Range", "bytes=2-5"}, {"If-Range", tag}});
  EXPECT_EQ(part.status, 206);
  EXPECT_EQ(part.body, package.substr(2, 4));
  EXPECT_EQ(part.header("content-range"), "bytes 2-5/" + std::to_string(package.size()));
  EXPECT_EQ(get({{"Range", "bytes=-7"}}).body, package.substr(package.size() - 7));
  EXPECT_EQ(get({{"Range", "bytes=9-99999999999999999999999"}}).body, package.substr(9));
  EXPECT_EQ(verdict(get({{"Range", "bytes=" + std::to_string(package.size()) + "-"}})),
            "416 bad-range");
  for (const NamedValues& whole : {NamedValues{{"Range", "bytes=2-5"}, {"If-Range", "\"old\""}},
                                   {{"Range", "bytes=5-2"}},
                                   {{"Range", "bytes=0-1,4-5"}}}) {
    EXPECT_EQ(get(whole).body, package);
  }
}

TEST_F(Packages, AResumedDownloadIsNeverJoinedToAnotherPackage) {
  daemon.upload(package);
  const auto resume = [&](const std::string& tags) {
    return verdict(
        daemon.call("GET", "/test.pez", "", {{"Range", "bytes=9-"}, {"If-Match", tags}}));
  };
  const std::string tag = '"' + id + '"';
  EXPECT_EQ(resume("\"x\", " + tag), "206");
  EXPECT_EQ(resume("W/" + tag), "412 precondition-failed");
  daemon.upload(Sample{.notes = 5}.package());
  EXPECT_EQ(resume(tag), "412 precondition-failed");
  EXPECT_EQ(resume("*"), "206");
}

TEST_F(Packages, ADownloadHasAPlainNameBesideItsOwn) {
  for (const auto& [name, header] :
       {std::pair{"群", R"("chart-r1.pez"; filename*=UTF-8''%E7%BE%A4-r1.pez)"},
        {"A b;", R"("A_b-r1.pez"; filename*=UTF-8''A%20b%3B-r1.pez)"}}) {
    const std::string path = "/api/v1/charts/" + daemon.upload(Sample{.name = name}.package());
    EXPECT_EQ(daemon.call("GET", path + "/package.pez").header("content-disposition"),
              std::string("attachment; filename=") + header);
  }
}

TEST_F(Packages, ABrokenOrCutShortUploadLeavesTheCurrentChartAndNoFile) {
  daemon.upload(package);
  for (const std::string& broken :
       {package.substr(0, package.size() / 2), std::string(), Sample().chart()}) {
    const HttpReply reply = daemon.call("PUT", "/test.pez", broken);
    EXPECT_EQ(reply.status, 422);
    EXPECT_EQ(Json::parse(reply.body)["findings"][0]["rule"], "package-unreadable");
  }
  RawSocket socket(daemon.port());
  socket.send(upload_head("Content-Length: 99999") + "PK");
  socket.finish_sending();
  EXPECT_EQ(verdict(socket.read_reply()), "400 request-cut-short");
  EXPECT_EQ(daemon.current_id(), id);
  EXPECT_THAT(daemon.files_in("incoming"), IsEmpty());
  EXPECT_THAT(daemon.files_in("packages"), ElementsAre(id + ".pez"));
}

TEST(Upload, AnOversizedOneIsRefusedBeforeOrWhileItComes) {
  const Daemon daemon({"--max-upload-bytes", "1KiB"});
  RawSocket declared(daemon.port());
  declared.send(upload_head("Expect: 100-continue\r\nContent-Length: 1025"));
  const HttpReply refusal = declared.read_reply();
  EXPECT_EQ(verdict(refusal), "413 limit-exceeded");
  EXPECT_THAT(refusal.body, HasSubstr("max_upload_bytes"));
  RawSocket chunked(daemon.port());
  chunked.send(upload_head("Transfer-Encoding: chunked") + "ffffff\r\n" + std::string(2000, 'x'));
  EXPECT_EQ(verdict(chunked.read_reply()), "413 limit-exceeded");
  EXPECT_EQ(verdict(daemon.call("PUT", "/test.pez", std::string(30 * kMiB, 'x'))),
            "413 limit-exceeded");
  EXPECT_THAT(daemon.files_in("incoming"), IsEmpty());
}

TEST_F(Packages, ADownloadFinishesWithTheBytesThatItBeganWith) {
  Sample().write_padded(folder / "large.pez", 24 * kMiB);
  const std::string large = daemon.client().upload(folder / "large.pez").id;
  RawSocket socket(daemon.port(), 64 * 1024);
  socket.send("GET /test.pez HTTP/1.1\r\n\r\n");
  const HttpReply head = socket.read_head();
  daemon.upload(package);
  daemon.client().remove(large);
  EXPECT_THAT(daemon.files_in("packages"), ElementsAre(id + ".pez"));
  EXPECT_EQ(sha256_hex(socket.read(std::stoul(head.header("content-length")))), large);
}

TEST_F(Packages, TheLibraryPagesAndSurvivesAKill) {
  const std::string first = daemon.upload(package);
  const std::string second = daemon.upload(Sample{.first_x = 5}.package());
  const std::string other = daemon.upload(Sample{.name = "Other"}.package());
  daemon.client().make_current(second);
  daemon.stop(kSigKill);
  daemon.start();
  const Json page = daemon.get_json("/api/v1/charts?limit=2");
  EXPECT_EQ(page["current"], second);
  EXPECT_EQ(page["charts"][0]["id"], other);
  EXPECT_EQ(page["charts"][1]["revision"], 2);
  const Json rest =
      daemon.get_json("/api/v1/charts?limit=2&after=" + page["next"].get<std::string>());
  EXPECT_EQ(rest["charts"][0]["id"], first);
  EXPECT_TRUE(rest["next"].is_null());
  EXPECT_EQ(daemon.get_json("/api/v1/charts?q=OTH")["charts"].size(), 1);
  EXPECT_EQ(daemon.get_json("/api/v1/charts?series=Sample")["charts"].size(), 2);
  EXPECT_EQ(daemon.call("DELETE", "/api/v1/charts/current").status, 204);
  EXPECT_EQ(daemon.current_id(), "");
  EXPECT_EQ(daemon.call("GET", "/api/v1/charts/" + first + "/package.pez").body, package);
}

TEST_F(Packages, TablesAndReportsAreServedAndRebuilt) {
  const std::string report = daemon.call("PUT", "/test.pez", package).body;
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(daemon.call("GET", "/api/v1/charts/current/report").body, report);
    const FloorTable table = daemon.client().floor_table(id);
    EXPECT_THAT(table.lines.at(0).notes.floor, ElementsAre(10, 15, 20, 25));
    EXPECT_EQ(table.lines.at(0).floor.at(3), 30);
    daemon.stop(kSigTerm);
    std::filesystem::remove_all(daemon.data_dir() / "derived");
    daemon.start();
  }
  EXPECT_EQ(daemon.client().floor_table(id, SpeedModel::per_beat).model, SpeedModel::per_beat);
  const std::string floor = "/api/v1/charts/current/floor";
  EXPECT_EQ(run({"curl", "-s", "--compressed", daemon.url() + floor}).output,
            daemon.call("GET", floor).body);
  EXPECT_EQ(daemon.call("GET", floor, "", {{"Accept-Encoding", "gzip"}}).header("content-encoding"),
            "gzip");
  EXPECT_EQ(verdict(daemon.call("GET", floor + "?speed_model=x")), "400 bad-parameter");
}

TEST_F(Packages, FilesAreServedByNameAndHashAndNeverAsAPage) {
  const std::string page = "<!doctype html><script>1</script>";
  daemon.upload(Sample{.more_files = {{"图/a b.html", page}}}.package());
  const HttpReply named = daemon.call("GET", "/api/v1/charts/current/files/图/a%20b.html");
  EXPECT_EQ(named.body, page);
  EXPECT_EQ(named.header("content-type"), "application/octet-stream");
  EXPECT_EQ(named.header("x-content-type-options"), "nosniff");
  const std::string music = daemon.get_json("/api/v1/charts/current")["music"]["sha256"];
  const HttpReply blob = daemon.call("GET", "/api/v1/blobs/" + music);
  EXPECT_EQ(sha256_hex(blob.body), music);
  EXPECT_THAT(blob.header("cache-control"), HasSubstr("immutable"));
  EXPECT_EQ(verdict(daemon.call("GET", "/api/v1/charts/current/files/..%2F..%2Ftoken")),
            "404 file-not-found");
  daemon.client().remove("current");
  EXPECT_EQ(verdict(daemon.call("GET", "/api/v1/blobs/" + music)), "404 file-not-found");
}

TEST_F(Packages, ValidationTakesOptionsAndStoresNothing) {
  const std::string silent = Sample{.notes = 0}.chart();
  EXPECT_EQ(daemon.call("POST", "/api/v1/validate", silent).status, 200);
  EXPECT_EQ(daemon.call("POST", "/api/v1/validate?strict=1", silent).status, 422);
  EXPECT_EQ(daemon.call("POST", "/api/v1/validate?strict=1&ignore=no-notes", silent).status, 200);
  EXPECT_EQ(daemon.call("POST", "/api/v1/validate?target=phira", "\xEF\xBB\xBF" + silent).status,
            422);
  EXPECT_EQ(verdict(daemon.call("POST", "/api/v1/validate?ignore=nonsense", silent)),
            "400 bad-parameter");
  const std::string chinese =
      daemon.call("POST", "/api/v1/validate", silent, {{"Accept-Language", "zh-CN,en;q=0.5"}}).body;
  EXPECT_EQ(chinese, daemon.call("POST", "/api/v1/validate?lang=zh", silent).body);
  EXPECT_THAT(chinese, HasSubstr("音符"));
  EXPECT_THAT(daemon.files_in("packages"), IsEmpty());
}

TEST_F(Packages, ChartctlPushesListsPullsAndRemoves) {
  const std::string demo = folder / "demo.pez", copy = folder / "copy.pez";
  ASSERT_EQ(daemon.chartctl({"demo", "-o", demo}).status, 0);
  const Outcome pushed = daemon.chartctl({"push", demo, "--format", "json"});
  ASSERT_EQ(pushed.status, 0) << pushed.errors;
  const std::string start = Json::parse(pushed.output)["id"].get<std::string>().substr(0, 12);
  EXPECT_THAT(daemon.chartctl({"list"}).output, HasSubstr("*  " + start + "  Lockstep"));
  ASSERT_EQ(daemon.chartctl({"pull", "-o", copy}).status, 0);
  EXPECT_EQ(read_bytes(copy), read_bytes(demo));
  write_bytes(demo, "not a zip");
  EXPECT_EQ(daemon.chartctl({"push", demo}).status, 1);
  EXPECT_EQ(daemon.chartctl({"remove", start}).status, 0);
  const Outcome absent = daemon.chartctl({"pull", "-o", copy});
  EXPECT_EQ(absent.status, 2);
  EXPECT_THAT(absent.errors, HasSubstr("no current chart"));
  EXPECT_THAT(sha256_hex(read_bytes(copy)), testing::StartsWith(start));
}

TEST_F(Packages, RealOnesGoUpAndComeBackByteForByte) {
  const auto corpus = corpus_path();
  if (!corpus) GTEST_SKIP() << "there is no corpus of real charts";
  for (const char* name : {"no-info.zip", "odd-easings.zip", "stay.zip"}) {
    const auto original = *corpus / "packages" / name;
    const client::UploadResult uploaded = daemon.client().upload(original);
    ASSERT_TRUE(uploaded.ok) << uploaded.report;
    daemon.client().download("current", folder / name);
    EXPECT_TRUE(read_bytes(folder / name) == read_bytes(original)) << name;
  }
}

}  // namespace
}  // namespace chartd::test
