#pragma once

#include <deque>
#include <memory>
#include <string>

#include "common/protocol/messages.hpp"

namespace chartd::server {

/// A message on its way to one client.
struct Outgoing {
  /// But for `pong` and `other`, a later message of a kind says all that an earlier one does.
  enum class Kind { pong, timeline, members, library, sources, server, other };

  Kind kind = Kind::other;
  std::shared_ptr<const std::string> text;  ///< shared by all who get it; null for a pong
  Pong pong;                                ///< its `sent` is stamped as it is written
};

Outgoing outgoing(const ServerMessage& message);
/// For a message that ServerMessage does not hold.
Outgoing outgoing_text(std::string json);

/// The bounded queue of one client.
class Outbox {
 public:
  /// False if the client has fallen too far behind, and must be dropped.
  [[nodiscard]] bool push(Outgoing message);

  bool empty() const { return queue_.empty(); }
  std::size_t size() const { return queue_.size(); }
  /// The text of the oldest message, which leaves the queue.
  std::shared_ptr<const std::string> pop(ServerTime now);

 private:
  std::deque<Outgoing> queue_;
};

}  // namespace chartd::server
