#pragma once

#include <optional>
#include <string>

#include "server/app/command_line.hpp"
#include "server/http/listening.hpp"
#include "server/library/data_folder.hpp"

namespace chartd::server {

struct ChosenPort {
  ListeningSockets sockets;
  std::optional<std::string> rpe_server;  ///< its address, if RPE had the usual port
};

/// Listens on the settings' port. Unless the user chose that, chartd leaves it to an RPE that it
/// follows, and with `open` to any program that has it. It then takes the next free one, and
/// prints why. Throws a UserError that says what to do. `folder` is null under `validate_only`.
ChosenPort choose_port(Network& network, const Invocation& invocation, const DataFolder* folder);

}  // namespace chartd::server
