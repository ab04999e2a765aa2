#include "server/app/port_choice.hpp"

#include <algorithm>
#include <iostream>
#include <limits>

#include "server/sources/remembered_sources.hpp"
#include "server/sources/rpe_server.hpp"

namespace chartd::server {
namespace {

/// How many ports after the usual one are tried.
constexpr int kSparePorts = 9;

UserError port_taken_error(int port) {
  const bool is_last = port == std::numeric_limits<std::uint16_t>::max();
  return UserError(
      say("port {} is taken by another program. RPE's own LAN server also uses 8080. "
          "Close that program, or choose another port with --port {}",
          "端口 {} 已被其他程序占用。RPE 自带的局域网服务器也使用 8080。"
          "请关闭那个程序，或用 --port {} 另选一个端口",
          port, is_last ? kDefaultPort + 1 : port + 1));
}

bool follows_local_port(const std::vector<Source>& sources, int port) {
  return std::ranges::any_of(sources, [port](const Source& source) {
    return source.kind == FeedKind::follow && is_on_local_port(source.place, port);
  });
}

ListeningSockets listen_on_spare_port(Network& network, const std::string& bind, int usual) {
  for (int port = usual + 1; port <= usual + kSparePorts; ++port) {
    if (auto sockets = try_to_listen(network, bind, port)) return std::move(*sockets);
  }
  throw port_taken_error(usual + kSparePorts);
}

}  // namespace

ChosenPort choose_port(Network& network, const Invocation& invocation, const DataFolder* folder) {
  const Settings& settings = invocation.settings;
  const auto usual = static_cast<int>(settings.port);
  const auto tell = [&](const Text& line) { std::cout << line.in(settings.language()) << '\n'; };

  const auto is_on_usual = [usual](const std::string& url) { return is_on_local_port(url, usual); };
  bool follows_usual = std::ranges::any_of(settings.follow, is_on_usual);
  if (invocation.is_port_chosen && follows_usual) {
    throw UserError({"--follow names chartd's own port. Choose another with --port",
                     "--follow 指向了 chartd 自己的端口。请用 --port 另选一个"});
  }
  if (!invocation.is_port_chosen && folder != nullptr) {
    follows_usual = follows_usual || follows_local_port(remembered_sources(*folder), usual);
  }
  if (follows_usual) {
    ChosenPort chosen{.sockets = listen_on_spare_port(network, settings.bind, usual)};
    tell(say("RPE is on this machine and uses port {}, so chartd takes port {}.",
             "本机的 RPE 使用 {} 端口，因此 chartd 改用 {} 端口。", usual, chosen.sockets.port));
    return chosen;
  }

  if (auto sockets = try_to_listen(network, settings.bind, usual)) {
    return {.sockets = std::move(*sockets)};
  }
  if (invocation.is_port_chosen || !settings.open || folder == nullptr) {
    throw port_taken_error(usual);
  }
  ChosenPort chosen{.sockets = listen_on_spare_port(network, settings.bind, usual),
                    .rpe_server = find_rpe_server(usual)};
  const int port = chosen.sockets.port;
  tell(chosen.rpe_server
           ? say("RPE has port {}, so chartd takes port {}, and follows what RPE serves.",
                 "RPE 占用了 {} 端口，因此 chartd 改用 {} 端口，并跟随 RPE 提供的谱面。", usual,
                 port)
           : say("Another program has port {}, so chartd takes port {}.",
                 "其他程序占用了 {} 端口，因此 chartd 改用 {} 端口。", usual, port));
  return chosen;
}

}  // namespace chartd::server
