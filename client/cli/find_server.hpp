#pragma once

#include <filesystem>

#include "client/cli/command.hpp"
#include "client/lib/endpoint.hpp"

namespace chartd::cli {

/// The data folder of this machine's chartd: CHARTD_DATA_DIR, else the default one.
std::filesystem::path local_data_dir();

/// Takes what the options leave out from the environment, and then from the data folder. It may
/// make a request, so a command calls it once.
client::Endpoint find_server(const Context& context);
client::Endpoint find_server(const Context& context, const std::filesystem::path& data_dir);

}  // namespace chartd::cli
