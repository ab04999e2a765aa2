#pragma once

#include "common/protocol/errors.hpp"
#include "server/rooms/outbox.hpp"

namespace chartd::server {

/// One client's connection. No call may call back into the room.
class Peer {
 public:
  enum class CloseCode { going_away = 1001, policy = 1008 };

  virtual ~Peer() = default;
  virtual void send(Outgoing message) = 0;
  /// Closes after what is queued. Nothing more is read.
  virtual void close(CloseCode code) = 0;
  virtual Language language() const { return Language::english; }

  void send_failure(const Failure& failure) { send(outgoing(to_api_error(failure, language()))); }
};

}  // namespace chartd::server
