#pragma once

#include <string>

#include "client/cli/command.hpp"
#include "client/lib/client.hpp"

namespace chartd::cli {

/// The positional ID. It is required unless `id` holds a default.
Argument id_argument(std::string* id);

/// The start of an id, as tables show it.
std::string short_id(const std::string& id);

/// Takes "current", a full id, or a start of at least four digits that only one chart has.
std::string full_id(const client::Client& client, const std::string& given);

}  // namespace chartd::cli
