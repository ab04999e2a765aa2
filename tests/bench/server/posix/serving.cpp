#include <fmt/core.h>

#include "common/os/path.hpp"
#include "common/time/percentile.hpp"
#include "tests/bench/server/benches.hpp"

namespace chartd::bench {
namespace {

using namespace test;
namespace fs = std::filesystem;

constexpr int kRounds = 15;

/// Pins a command to a core. Otherwise server and client may share one, which halves their speed.
Words on_core(unsigned core) {
  return {"taskset", "-c", std::to_string(core % std::thread::hardware_concurrency())};
}

/// One worker with sendfile and no request log, serving `folder`.
class Nginx {
 public:
  explicit Nginx(const TempDir& folder) : port_(free_port()) {
    std::string temp_paths;
    for (const char* kind : {"client_body", "proxy", "fastcgi", "uwsgi", "scgi"}) {
      temp_paths += fmt::format("{}_temp_path {};", kind, os::to_utf8(folder / kind));
    }
    write_bytes(folder / "nginx.conf",
                fmt::format(R"(daemon off; master_process off; pid {0}/nginx.pid; events {{}}
      http {{ access_log off; sendfile on; tcp_nopush on; keepalive_requests 100000000; {2}
        server {{ listen 127.0.0.1:{1}; root {0};
          location = /api/v1/time {{ default_type application/json;
            return 200 '{{"epoch":"0123456789abcdef","server_us":$msec}}'; }} }} }})",
                            os::to_utf8(folder.path()), port_, temp_paths));
    process_.emplace(on_core(0) + Words{"/usr/sbin/nginx", "-e", "stderr", "-c",
                                        os::to_utf8(folder / "nginx.conf")});
    if (!eventually([&] { return fs::exists(folder / "nginx.pid"); }))
      throw std::runtime_error(process_->errors());
  }

  std::string url() const { return fmt::format("http://127.0.0.1:{}", port_); }

 private:
  int port_;
  std::optional<Process> process_;
};

/// Runs wrk, and gives the figure after `label` in its output, with GB as MB. Any failure throws.
double wrk(const Words& arguments, const std::string& label) {
  const std::string output =
      run(on_core(1) + Words{"wrk", "-t1", "-d1s", "--timeout", "30s"} + arguments).output;
  if (output.find(label) == std::string::npos || output.find("Non-2xx") != std::string::npos ||
      output.find("Socket errors") != std::string::npos) {
    throw std::runtime_error("wrk failed: " + output);
  }
  const std::string figure = output.substr(output.find(label) + label.size());
  std::size_t digits = 0;
  const double number = std::stod(figure, &digits);
  return figure[digits] == 'G' ? number * 1024 : number;
}

struct SideBySide {
  SideBySide() {
    fs::rename(padded_package(folder, 20), folder / "test.pez");
    daemon.client().upload(folder / "test.pez");
  }

  /// `arguments` gives wrk's for a server's address. The two take turns.
  void compare(const std::string& work, const std::string& label, double target,
               const std::function<Words(const std::string&)>& arguments) const {
    std::vector<double> ratios;
    ratios.reserve(kRounds);
    for (int round = 0; round < kRounds; ++round) {
      ratios.push_back(wrk(arguments(daemon.url()), label) / wrk(arguments(nginx.url()), label));
    }
    report(work, with_spread(ratios), fmt::format("at least {}", target),
           percentile(ratios, 50) >= target);
  }

  TempDir folder;
  Daemon daemon{{"--no-log-requests"}, {}, on_core(0)};
  Nginx nginx{folder};
};

}  // namespace

void downloads() {
  const SideBySide servers;
  for (const char* connections : {"8", "64"}) {
    servers.compare(fmt::format("Download of 20 MiB, {} connections / nginx", connections),
                    "Transfer/sec:", 0.9, [&](const std::string& url) {
                      return Words{"-c", connections, url + "/test.pez"};
                    });
  }
  servers.daemon.client().upload(servers.folder / "test.pez", {{"source", "watch"}});
  servers.compare("The same of a watched revision, 8 connections / nginx", "Transfer/sec:", 0.9,
                  [](const std::string& url) { return Words{"-c", "8", url + "/test.pez"}; });
}

void small_replies() {
  const SideBySide servers;
  servers.compare("Requests a second, /api/v1/time / nginx", "Requests/sec:", 0.7,
                  [](const std::string& url) { return Words{"-c", "32", url + "/api/v1/time"}; });
  servers.compare(
      "Requests a second, a 304 / nginx", "Requests/sec:", 0.7, [](const std::string& url) {
        const std::string tag =
            http_call(parse_web_url(url + "/test.pez").value(), {.method = "HEAD"}).header("etag");
        return Words{"-c", "32", "-H", "If-None-Match: " + tag, url + "/test.pez"};
      });
}

}  // namespace chartd::bench
