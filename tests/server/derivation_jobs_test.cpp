#include "server/library/derivation_jobs.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <future>

#include "common/base/sleep.hpp"
#include "common/base/stop.hpp"
#include "server/library/derivations.hpp"
#include "server/library/memory_cache.hpp"
#include "tests/server/demo_library.hpp"

namespace chartd::server {
namespace {

namespace fs = std::filesystem;

/// It only ends a test that has already failed.
constexpr std::chrono::seconds kLongestWait(60);

/// Holds up the jobs that wait at it.
class Gate {
 public:
  void wait(const std::stop_token& stop) {
    has_arrival_.request_stop();
    const std::stop_source wake;
    const std::stop_callback on_open(is_open_.get_token(), [&] { wake.request_stop(); });
    const std::stop_callback on_stop(stop, [&] { wake.request_stop(); });
    sleep_unless_stopped(kLongestWait, wake.get_token());
    if (stop.stop_requested()) has_stopped_job_.request_stop();
    throw_if_stopped(stop);
  }
  void open() { is_open_.request_stop(); }
  bool is_reached() { return !sleep_unless_stopped(kLongestWait, has_arrival_.get_token()); }
  bool sees_a_stop() { return !sleep_unless_stopped(kLongestWait, has_stopped_job_.get_token()); }

 private:
  std::stop_source is_open_;
  std::stop_source has_arrival_;
  std::stop_source has_stopped_job_;
};

struct Deriving : testing::Test {
  /// A file that holds its own name.
  Derivation file(const std::string& name, Gate* wait_at = nullptr) {
    return {.key = {.owner = demo.id, .name = name},
            .build = [this, name, wait_at](DerivedOutput& out, const std::stop_token& stop) {
              ++builds;
              out.append(name);
              if (wait_at != nullptr) wait_at->wait(stop);
              return Outcome<>();
            }};
  }

  /// Gives the file's bytes, or the error's name.
  std::future<std::string> ask(Derivation derivation, const Requester& requester = {}) {
    const auto answer = std::make_shared<std::promise<std::string>>();
    demo.jobs.request(std::move(derivation), requester, [answer](const Outcome<Content>& result) {
      answer->set_value(result ? result->read_all()
                               : to_api_error(result.error(), Language::english).code);
    });
    return answer->get_future();
  }

  static std::string answer_of(std::future<std::string> answer) {
    return answer.wait_for(kLongestWait) == std::future_status::ready ? answer.get() : "no answer";
  }

  Gate gate;
  std::atomic<int> builds = 0;
  DemoLibrary demo;
};

TEST_F(Deriving, AllWhoWaitShareOneBuildAndHoldNoThread) {
  constexpr int kGuests = 50;
  std::vector<std::future<std::string>> waiting;
  waiting.reserve(kGuests);
  for (int guest = 0; guest < kGuests; ++guest) {
    waiting.push_back(ask(file("slow", &gate), {.guest = std::to_string(guest)}));
  }
  auto gzipped = ask(derive::gzipped(demo.library, file("slow", &gate)));
  EXPECT_EQ(answer_of(ask(file("quick"), {.guest = "phone"})), "quick");
  EXPECT_TRUE(demo.jobs.is_pending({.owner = demo.id, .name = "slow"}));
  gate.open();
  for (auto& answer : waiting) EXPECT_EQ(answer_of(std::move(answer)), "slow");
  EXPECT_TRUE(answer_of(std::move(gzipped)).starts_with("\x1f\x8b"));
  EXPECT_EQ(builds, 2);
}

TEST_F(Deriving, AGuestsQueueIsBoundedAndNobodyWaitsBehindIt) {
  for (int i = 0; i < 16; ++i) ask(file("slow" + std::to_string(i), &gate), {.guest = "greedy"});
  EXPECT_EQ(answer_of(ask(file("more"), {.guest = "greedy"})), "queue-full");
  EXPECT_EQ(answer_of(ask(file("more"), {.guest = "phone"})), "more");

  Derivation music = file("music");
  music.queue = Queue::unpacking;
  EXPECT_EQ(answer_of(ask(music, {.guest = "greedy"})), "music");
}

TEST_F(Deriving, ARequestOvertakesTheSameJobInTheBackground) {
  for (Derivation derivation : {file("slow", &gate), file("wanted")}) {
    derivation.queue = Queue::background;
    demo.jobs.prepare(derivation);
  }
  EXPECT_EQ(answer_of(ask(file("wanted"), {.guest = "phone"})), "wanted");
}

TEST_F(Deriving, AJobIsDroppedOrStoppedOnceItsLastClientHasLeft) {
  const std::stop_source first;
  const std::stop_source second;
  auto of_first = ask(file("slow", &gate), {.guest = "a", .has_left = first.get_token()});
  auto never_run = ask(file("next"), {.guest = "a", .has_left = first.get_token()});
  ASSERT_TRUE(gate.is_reached());
  auto of_second = ask(file("slow", &gate), {.guest = "b", .has_left = second.get_token()});

  first.request_stop();
  EXPECT_EQ(answer_of(std::move(of_first)), "request-cut-short");
  EXPECT_EQ(answer_of(std::move(never_run)), "request-cut-short");
  EXPECT_EQ(demo.pools.job_count(Queue::derivation), 1);
  EXPECT_TRUE(demo.jobs.is_pending({.owner = demo.id, .name = "slow"}));

  second.request_stop();
  EXPECT_EQ(answer_of(std::move(of_second)), "request-cut-short");
  EXPECT_TRUE(gate.sees_a_stop());
  EXPECT_EQ(builds, 1);
  EXPECT_EQ(answer_of(ask(file("slow"))), "slow") << "a stop is no failure to remember";
}

TEST_F(Deriving, AFailureOfTheChartIsRememberedUntilAPackageArrives) {
  const auto failing = [this](const std::string& name, ErrorCode code) {
    return Derivation{.key = {.owner = demo.id, .name = name},
                      .build = [this, code](DerivedOutput&, const std::stop_token&) -> Outcome<> {
                        ++builds;
                        return fail(code, {});
                      }};
  };
  for (int i = 0; i < 3; ++i) {
    EXPECT_EQ(answer_of(ask(failing("bad", ErrorCode::sound_undecodable))), "sound-undecodable");
  }
  EXPECT_EQ(builds, 1);
  EXPECT_EQ(answer_of(ask(failing("busy", ErrorCode::server_busy))), "server-busy");
  EXPECT_EQ(answer_of(ask(file("busy"))), "busy");

  ASSERT_TRUE(demo.library.remove(demo.id));
  publish_demo(demo.library, demo.publisher);
  EXPECT_EQ(answer_of(ask(file("bad"))), "bad");
}

TEST_F(Deriving, ARemovalDuringTheBuildGives404AndLeavesNoFile) {
  Derivation reading = file("read");
  reading.build = [this](DerivedOutput& out, const std::stop_token& stop) {
    gate.wait(stop);
    out.append(os::read_file(demo.folder / "gone with the chart"));
    return Outcome<>();
  };
  auto failed = ask(reading);
  auto finished = ask(file("slow", &gate));
  ASSERT_TRUE(gate.is_reached());
  ASSERT_TRUE(demo.library.remove(demo.id));
  gate.open();
  EXPECT_EQ(answer_of(std::move(failed)), "chart-not-found");
  EXPECT_EQ(answer_of(std::move(finished)), "chart-not-found");
  EXPECT_FALSE(demo.library.derived().open({.owner = demo.id, .name = "slow"}));
}

TEST_F(Deriving, TheCacheFolderMayBeDeletedInTheMiddleOfABuild) {
  auto answer = ask(file("slow", &gate));
  ASSERT_TRUE(gate.is_reached());
  fs::rename(demo.library.folder().cache(), demo.folder / "deleted");
  gate.open();
  EXPECT_EQ(answer_of(std::move(answer)), "slow");
}

TEST(MemoryCache, EvictsTheLeastRecentlyUsedAndCountsWhatIsStillBeingSent) {
  MemoryCache cache(10);
  const auto keep = [&](const std::string& name) {
    const auto buffer = cache.new_buffer();
    if (!cache.append(*buffer, name)) return false;
    cache.keep({.owner = "chart", .name = name}, buffer);
    return true;
  };
  const auto find = [&](const std::string& name) {
    return cache.find({.owner = "chart", .name = name});
  };
  ASSERT_TRUE(keep("aaaa") && keep("bbbb"));
  std::optional<Content> being_sent = find("aaaa");
  ASSERT_TRUE(keep("cccc"));
  EXPECT_FALSE(find("bbbb"));
  EXPECT_TRUE(find("aaaa"));

  EXPECT_FALSE(keep("dddddddd"));
  EXPECT_EQ(being_sent.value().read_at(1, 9), "aaa");
  being_sent.reset();
  EXPECT_TRUE(keep("dddddddd"));
}

}  // namespace
}  // namespace chartd::server
