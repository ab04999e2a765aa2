#include "client/cli/find_server.hpp"

#include <string>

#include "client/lib/local_server.hpp"
#include "common/base/data_dir.hpp"
#include "common/os/machine.hpp"
#include "common/os/path.hpp"

namespace chartd::cli {
namespace {

std::string given_or_variable(const std::string& given, const std::string& variable) {
  return given.empty() ? os::environment(variable).value_or("") : given;
}

}  // namespace

std::filesystem::path local_data_dir() {
  const auto folder = os::environment("CHARTD_DATA_DIR");
  return folder ? os::path_from_utf8(*folder) : default_data_dir();
}

client::Endpoint find_server(const Context& context) {
  return find_server(context, local_data_dir());
}

client::Endpoint find_server(const Context& context, const std::filesystem::path& data_dir) {
  client::Endpoint server{.url = given_or_variable(context.server_url, "CHARTD_SERVER"),
                          .token = given_or_variable(context.token, "CHARTD_TOKEN"),
                          .language = context.language == Language::chinese ? "zh" : "en"};
  if (server.url.empty()) {
    server.url = client::running_server_url(data_dir).value_or(client::Endpoint().url);
  }
  if (server.token.empty()) server.token = client::local_token(server, data_dir);
  return server;
}

}  // namespace chartd::cli
