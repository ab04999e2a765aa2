#pragma once

#include <string>

#include "server/api/reachability.hpp"

namespace chartd::server {

/// What chartd prints once it serves, in the settings' language. Only a terminal gets the QR code,
/// the token and the guest code: anything else may be a log.
std::string banner(const Settings& settings, const Reachability& reachability, bool is_terminal);

/// What it prints when the best address has changed.
std::string new_address_notice(const Settings& settings, const Reachability& reachability,
                               bool is_terminal);

}  // namespace chartd::server
