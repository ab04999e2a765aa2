#pragma once

#include "server/http/request.hpp"
#include "server/http/slot.hpp"
#include "server/runtime/network.hpp"

namespace chartd::server {

/// A connection whose last request asked for another protocol, and has not been answered.
struct UpgradedConnection {
  Socket socket;  ///< its own executor is the rooms' strand
  Request request;
  ConnectionSlots slots;
};

}  // namespace chartd::server
