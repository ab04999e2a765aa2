#include "server/app/tasks.hpp"

#include <csignal>
#include <iostream>

#include "common/base/text.hpp"
#include "common/derive/demo/demo.hpp"
#include "server/app/banner.hpp"
#include "server/app/server.hpp"
#include "server/library/publisher.hpp"
#include "server/library/recovery.hpp"
#include "server/runtime/log.hpp"
#include "server/sources/local_rpe.hpp"

namespace chartd::server {
namespace {

using Task = Invocation::Task;

void load_demo(const Settings& settings, Library& library) {
  if (library.store().read(catalogue::total_bytes) > 0) return;
  Metrics uncounted;
  Publisher publisher(settings, uncounted, &library);
  const auto upload = publisher.new_upload();
  const Result<Verdict> verdict =
      upload->write(demo_package()).and_then([&] { return upload->finish(); }).and_then([&] {
        return publisher.publish(*upload, {}, {"demo"}, {});
      });
  if (!verdict || !verdict->passed)
    log_warning("The demo does not fit within the limits that are set");
}

void start_serving(Invocation& invocation) {
  Settings& settings = invocation.settings;
  allow_many_descriptors();
  // A peer that hangs up, or a file-size limit, must give an error and not end the process.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  if (settings.validate_only) return serve(settings, nullptr, listen(settings));

  if (follows_own_port(settings)) {
    if (invocation.is_port_chosen) {
      throw std::runtime_error("--follow names chartd's own port. Choose another with --port");
    }
    settings.port = kDefaultPort + 1;
    std::cout << "RPE is on this machine and uses port 8080, so chartd takes port 8081.\n";
  }
  Library library(settings);
  ListeningSockets sockets = listen(settings);
  if (settings.token.empty()) settings.token = stored_token(settings.data_dir);
  adopt_unlisted_packages(library);
  if (settings.demo) load_demo(settings, library);
  serve(settings, &library, std::move(sockets));
}

void print_config(Settings settings) {
  const bool has_token = !std::exchange(settings.token, "").empty();
  if (has_token) std::cerr << "chartd: the token is left out; --print-token shows it\n";
  std::cout << settings_file_text(settings_of(settings));
}

}  // namespace

int run_task(Invocation invocation) try {
  Settings& settings = invocation.settings;
  const LogSession logging(settings.log_format == "json", settings.log_level);
  switch (invocation.task) {
    case Task::serve: start_serving(invocation); break;
    case Task::check_config: std::cout << "The settings are valid.\n"; break;
    case Task::print_config: print_config(settings); break;
    case Task::print_token:
      if (settings.token.empty()) settings.token = stored_token(settings.data_dir);
      std::cout << host_link(settings, static_cast<int>(settings.port)) << '\n';
      break;
    case Task::verify_store: {
      if (!std::filesystem::exists(settings.data_dir)) {
        throw std::runtime_error("there is no data folder " + settings.data_dir);
      }
      Library library(settings);
      return verify_store(library, std::cout) ? 0 : 1;
    }
  }
  return 0;
} catch (const std::exception& failure) {
  std::cerr << "chartd: " << printable(failure.what()) << '\n';
  return 1;
}

}  // namespace chartd::server
