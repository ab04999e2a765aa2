#include "client/cli/program.hpp"

#include <algorithm>

#include "client/cli/commands.hpp"
#include "client/lib/requests.hpp"
#include "common/system/machine.hpp"

namespace chartd::cli {
namespace {

Language language_of(const std::string& given) {
  if (!given.empty()) {
    if (const auto language = parse_language(given)) return *language;
    throw std::runtime_error("--lang must be en or zh");
  }
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (const auto locale = environment(variable)) {
      return parse_language(*locale).value_or(Language::english);
    }
  }
  return Language::english;
}

/// The token of this machine's own chartd, which must never travel to another.
std::string local_token(const client::Endpoint& server) try {
  const std::string host = client::url_of(server).host;
  const std::vector<std::string> own = old_lan_addresses();
  const bool is_local = host == "localhost" || host == "127.0.0.1" || host == "::1" ||
                        std::ranges::find(own, host) != own.end();
  if (!is_local) return {};
  return read_token(environment("CHARTD_DATA_DIR").value_or(default_data_dir()));
} catch (const std::runtime_error&) {
  return {};  // an unreadable token or a bad address matters only to commands that use the server
}

}  // namespace

Command program(SharedOptions& options) {
  return {
      "chartctl",
      "Checks Phigros fan charts, and works a chartd.",
      "Exit status: 0 for success, 1 if a chart has errors, 2 if the command could not run.",
      {{"--format FORMAT",
        "How to print results; sarif is for check.",
        &options.format,
        false,
        {"text", "json", "sarif"}},
       {"--lang LANG", "The language of findings, en or zh; by default the locale's.",
        &options.language},
       {"--server URL", "The server; by default $CHARTD_SERVER, or http://127.0.0.1:8080.",
        &options.server},
       {"--token TOKEN", "The host's token; by default $CHARTD_TOKEN, or that of the local chartd.",
        &options.token},
       {"--room ROOM", "The room; by default main.", &options.room}},
      {},
      {
          check_command(), explain_command(), fix_command(),   floor_command(),  demo_command(),
          push_command(),  pull_command(),    list_command(),  remove_command(), use_command(),
          pin_command(),   pack_command(),    watch_command(), diff_command(),   playtest_command(),
          room_command(),  clock_command(),   bots_command(),  doctor_command(),
      }};
}

Context context_of(const SharedOptions& options) {
  Context context{options.format, language_of(options.language), {}, options.room};
  client::Endpoint& server = context.server;
  server.url =
      !options.server.empty() ? options.server : environment("CHARTD_SERVER").value_or(server.url);
  server.token = !options.token.empty() ? options.token : environment("CHARTD_TOKEN").value_or("");
  if (server.token.empty()) server.token = local_token(server);
  return context;
}

}  // namespace chartd::cli
