#pragma once

#include <optional>
#include <string>

#include "common/base/json_fields.hpp"

// The fields that all kinds of playtest records have. Each reader throws BadField.

namespace chartd::server {

/// An id that the client has made.
std::string read_id(const Fields& fields, const char* key);
/// Never empty.
std::string read_player(const Fields& fields);
std::optional<std::string> read_device(const Fields& fields);
/// One line, which is cut to the limit. Empty if there is none.
std::string read_comment(const Fields& fields);

}  // namespace chartd::server
