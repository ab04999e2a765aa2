#include <gmock/gmock.h>

#include "common/base/data_dir.hpp"
#include "common/os/machine.hpp"
#include "common/os/path.hpp"
#include "tests/harness/daemon.hpp"
#include "tests/harness/sample_package.hpp"

namespace chartd::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

bool comes_to_hold(const std::function<std::string()>& text, const std::string& part) {
  return eventually([&] { return text().find(part) != std::string::npos; });
}

/// A PC whose default browser notes the addresses that it is given.
struct Desktop : testing::Test {
  Desktop() {
    write_bytes(disk / "bin/xdg-open", "#!/bin/sh\necho \"$1\" >>\"$(dirname \"$0\")/opened\"\n");
    std::filesystem::permissions(disk / "bin/xdg-open", std::filesystem::perms::owner_all);
    write_bytes(disk / "bin/opened", "");
  }

  bool comes_to_open(const std::string& lines) const {
    return eventually([&] { return read_bytes(disk / "bin/opened") == lines; });
  }

  Outcome start_again(const Daemon& running, const Words& arguments) const {
    return run(Words{program_path("chartd"), "--data-dir", running.data_dir()} + arguments, path);
  }

  /// Runs a script in a network of its own, where port 8080 is free and the addresses are its
  /// own. It has `await FILE TEXT`, and `chartd NAME FLAGS`, which starts one and writes NAME.log.
  Outcome in_own_network(const std::string& script) const {
    const std::string prelude = R"(
      set -e; cd "$0"; program=$1; ip link set lo up
      trap 'kill $(jobs -p); wait; tail -n 40 ./*.log' EXIT
      await() { for _ in $(seq 600); do grep -qs "$2" "$1" && return; sleep 0.1; done; false; }
      chartd() { "$program" --no-mdns --data-dir "$1" "${@:2}" >"$1.log" 2>&1 & await "$1.log" Data; }
    )";
    return run(
        {"unshare", "-rn", "bash", "-c", prelude + script, disk.path(), program_path("chartd")},
        path);
  }

  static bool has_own_network() {
    return run({"unshare", "-rn", "ip", "link", "add", "name", "eth0", "type", "veth"}).status == 0;
  }

  const TempDir disk;
  const Words path{"PATH=" + os::to_utf8(disk / "bin") + ":" +
                   os::environment("PATH").value_or("")};
};

TEST_F(Desktop, OpenShowsTheDeskAndASecondStartShowsTheRunningOnes) {
  Daemon daemon({"--open"}, path);
  const std::string desk = daemon.url() + "/#/desk\n";
  EXPECT_TRUE(comes_to_open(desk));
  const Outcome second = start_again(daemon, {"--open"});
  EXPECT_EQ(second.status, 0);
  EXPECT_THAT(second.output, HasSubstr("already running at " + daemon.url()));
  EXPECT_TRUE(comes_to_open(desk + desk));
  EXPECT_THAT(start_again(daemon, {"--bind", "127.0.0.1", "--print-token"}).output,
              HasSubstr(daemon.url()));
  daemon.stop(kSigTerm);
  EXPECT_EQ(read_address(daemon.data_dir()), "");
}

TEST_F(Desktop, WhereLoopbackIsNotTrustedTheDeskOpensWithTheToken) {
  const Daemon daemon({"--open", "--no-trust-loopback"}, path);
  EXPECT_TRUE(comes_to_open(daemon.url() + "/#token=" + daemon.token() + "\n"));
}

TEST_F(Desktop, ADroppedPackageIsPublishedAndADroppedFolderIsWatchedFromThenOn) {
  write_bytes(disk / "曲 1.pez", Sample{.name = "Package"}.package());
  write_bytes(disk / "broken.pez", "PK");
  Daemon with_packages({"--demo", disk / "曲 1.pez", disk / "broken.pez"});
  EXPECT_TRUE(with_packages.comes_to_serve("Package", 4));
  EXPECT_EQ(with_packages.client().charts().charts.size(), 1);
  EXPECT_THAT(with_packages.process().output(), HasSubstr("package-unreadable"));
  EXPECT_TRUE(std::filesystem::exists(disk / "曲 1.pez"));

  Sample{.name = "Folder"}.write_folder(disk / "谱 面");
  Daemon with_folder({disk / "谱 面"});
  EXPECT_TRUE(with_folder.comes_to_serve("Folder", 4));
  with_folder.stop(kSigTerm);
  Sample{.name = "Folder", .notes = 5}.write_folder(disk / "谱 面");
  EXPECT_TRUE(Daemon({"--data-dir", with_folder.data_dir()}).comes_to_serve("Folder", 5));
}

TEST_F(Desktop, WhatIsDroppedOnASecondStartGoesToTheRunningOne) {
  const Daemon daemon;
  write_bytes(disk / "a.pez", Sample{.name = "Package"}.package());
  EXPECT_EQ(start_again(daemon, {disk / "a.pez"}).status, 0);
  EXPECT_TRUE(daemon.comes_to_serve("Package", 4));
  Sample{.name = "Folder"}.write_folder(disk / "b");
  EXPECT_EQ(start_again(daemon, {disk / "b"}).status, 0);
  EXPECT_TRUE(daemon.comes_to_serve("Folder", 4));

  write_bytes(disk / "c.pez", "PK");
  const Outcome refused = start_again(daemon, {disk / "c.pez", "--lang", "zh"});
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.output + refused.errors, AllOf(HasSubstr("未通过"), HasSubstr("未发布")));
  const Outcome missing = start_again(daemon, {disk / "gone"});
  EXPECT_EQ(missing.status, 1);
  EXPECT_THAT(missing.errors, AllOf(HasSubstr("gone"), HasSubstr("cannot be opened")));
}

TEST_F(Desktop, IfRpeHasThePortItTakesTheNextFollowsRpeAndSaysSo) {
  if (!has_own_network()) GTEST_SKIP() << "no network namespace is allowed";
  write_bytes(disk / "test.pez", Sample{.name = "From RPE"}.package());
  const Outcome outcome = in_own_network(R"(
    node -e 'require("http").createServer((_, reply) => reply.end(fs.readFileSync("test.pez")))
               .listen(8080, "127.0.0.1", () => console.log("up"))' >rpe.log &
    await rpe.log up
    chartd beside --open
    await beside.log 'Now serving "From RPE"'
    await bin/opened 127.0.0.1:8081
  )");
  EXPECT_EQ(outcome.status, 0) << outcome.output << outcome.errors;
  EXPECT_THAT(outcome.output,
              HasSubstr("RPE has port 8080, so chartd takes port 8081, and follows"));
}

TEST_F(Desktop, AnotherChartdOnThePortIsNotTakenForRpe) {
  if (!has_own_network()) GTEST_SKIP() << "no network namespace is allowed";
  const Outcome outcome = in_own_network(
      R"(chartd first --demo; chartd second --open; "$program" --data-dir second --print-token)");
  EXPECT_EQ(outcome.status, 0) << outcome.output << outcome.errors;
  EXPECT_THAT(outcome.output.substr(0, outcome.output.find('\n')), HasSubstr(":8081/#token="));
  EXPECT_THAT(outcome.output,
              AllOf(HasSubstr("Another program has port 8080"), Not(HasSubstr("Following"))));
}

TEST_F(Desktop, TheAddressForPhonesIsTheRealNetworksAndFollowsAChange) {
  if (!has_own_network()) GTEST_SKIP() << "no network namespace is allowed";
  const Outcome outcome = in_own_network(R"(
    ip link add docker0 type veth peer name eth0; ip link set docker0 up; ip link set eth0 up
    ip address add 192.168.77.1/24 dev docker0
    chartd server
    await server.log 'no address yet'
    ip address add 10.7.7.7/24 dev eth0
    await server.log 'On a phone *http://10.7.7.7:8080/'
    curl -sS 127.0.0.1:8080/api/v1/server
  )");
  EXPECT_EQ(outcome.status, 0) << outcome.output << outcome.errors;
  EXPECT_THAT(outcome.output,
              AllOf(HasSubstr(R"("urls":["http://10.7.7.7:8080/","http://192.168.77.1:8080/"])"),
                    HasSubstr(R"({"kind":"ethernet","name":"eth0"},{"kind":"virtual")")));
}

TEST_F(Desktop, ATerminalShowsPublishesAndRefusalsButNoRequests) {
  const int port = free_port();
  const std::string command = "exec " + os::to_utf8(program_path("chartd")) +
                              " --bind 127.0.0.1 --max-upload-bytes 1MiB --port " +
                              std::to_string(port);
  Process terminal({"script", "-qfc", command, "/dev/null"}, {"LC_MESSAGES=zh_CN.UTF-8"});
  const auto screen = [&] { return terminal.output(); };
  ASSERT_TRUE(comes_to_hold(screen, "▀"));
  const WebUrl url = parse_web_url(http_url("127.0.0.1", port)).value();
  http_call(url, {.target = "/healthz"});
  for (const std::string& body :
       {std::string("PK"), std::string(2 << 20, 'x'), Sample().package()}) {
    http_call(url, {.method = "PUT", .target = "/test.pez", .body = body});
  }
  ASSERT_TRUE(comes_to_hold(screen, "已发布“Sample”的第 1 版"));
  EXPECT_THAT(screen(), AllOf(HasSubstr("手机访问"), HasSubstr("package-unreadable"),
                              HasSubstr("max_upload_bytes"), Not(HasSubstr("/healthz")),
                              Not(HasSubstr("PUT"))));
}

}  // namespace
}  // namespace chartd::test
