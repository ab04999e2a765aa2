#pragma once

#include <string>

#include "client/cli/command.hpp"
#include "client/lib/client.hpp"

namespace chartd::cli {

/// The positional ID. It is required unless `id` holds a default.
Argument id_argument(std::string* id);

/// The start of an id, as tables show it.
std::string short_id(const std::string& id);

/// Whether it is such as r3 or rev3.
bool is_revision_name(const std::string& given);

/// Takes "current", a full id, a start of at least four digits that only one chart has, or the name
/// of a revision in the current chart's series.
std::string full_id(const client::Client& client, const std::string& given);

/// The same, but a number too short for an id is a revision's. It is for commands that only read,
/// where taking the start of an id for a revision does no harm.
std::string full_id_or_revision(const client::Client& client, const std::string& given);

}  // namespace chartd::cli
