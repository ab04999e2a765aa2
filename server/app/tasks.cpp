#include "server/app/tasks.hpp"

#include <iostream>
#include <utility>

#include "common/base/data_dir.hpp"
#include "common/base/text.hpp"
#include "common/net/lan.hpp"
#include "common/net/url.hpp"
#include "common/os/path.hpp"
#include "server/api/reachability.hpp"
#include "server/app/start_up.hpp"
#include "server/library/recovery.hpp"
#include "server/runtime/log.hpp"

namespace chartd::server {
namespace {

void print_config(Settings settings) {
  if (!std::exchange(settings.token, "").empty()) {
    const FixedText note{"the token is left out; --print-token shows it",
                         "令牌已略去；可用 --print-token 查看"};
    std::cerr << "chartd: " << note.in(settings.language()) << '\n';
  }
  std::cout << settings_file_text(settings_of(settings));
}

void print_token(Invocation invocation) {
  Settings& settings = invocation.settings;
  const std::filesystem::path data_dir = os::path_from_utf8(settings.data_dir);
  if (settings.token.empty()) settings.token = stored_token(data_dir);
  // The running server may have had to move to another port.
  const std::optional<WebUrl> running = parse_web_url(read_address(data_dir));
  const int port = running && !invocation.is_port_chosen ? std::stoi(running->port)
                                                         : static_cast<int>(settings.port);
  std::cout << host_link(settings, server_addresses(settings, port, lan_addresses()).front().url)
            << '\n';
}

bool verify(const Settings& settings) {
  if (!std::filesystem::exists(os::path_from_utf8(settings.data_dir))) {
    throw UserError(say("there is no data folder {}", "数据文件夹 {} 不存在", settings.data_dir));
  }
  return verify_store(settings, std::cout);
}

}  // namespace

int run_task(Invocation invocation) {
  const Settings& settings = invocation.settings;
  const Language language = settings.language();
  try {
    const LogSession logging({.as_json = settings.log_format == "json",
                              .level = settings.log_level,
                              .language = language});
    switch (invocation.task) {
      case Invocation::Task::serve: start_serving(std::move(invocation)); break;
      case Invocation::Task::check_config:
        std::cout << FixedText{"The settings are valid.", "设置有效。"}.in(language) << '\n';
        break;
      case Invocation::Task::print_config: print_config(settings); break;
      case Invocation::Task::print_token: print_token(std::move(invocation)); break;
      case Invocation::Task::verify_store: return verify(settings) ? 0 : 1;
    }
    return 0;
  } catch (const std::exception& failure) {
    std::cerr << "chartd: " << printable(describe(failure).in(language)) << '\n';
    return 1;
  }
}

}  // namespace chartd::server
