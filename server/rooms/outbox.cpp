#include "server/rooms/outbox.hpp"

namespace chartd::server {
namespace {

using Kind = Outgoing::Kind;

/// In a longer queue, a message replaces the earlier ones that it makes needless.
constexpr std::size_t kKeepAllUpTo = 16;
constexpr std::size_t kCapacity = 256;

}  // namespace

Outgoing outgoing(const ServerMessage& message) {
  if (const auto* pong = std::get_if<Pong>(&message)) return {.kind = Kind::pong, .pong = *pong};
  Outgoing result = outgoing_text(encode(message));
  if (std::holds_alternative<Timeline>(message)) result.kind = Kind::timeline;
  if (std::holds_alternative<Roster>(message)) result.kind = Kind::members;
  if (std::holds_alternative<LibraryChanged>(message)) result.kind = Kind::library;
  return result;
}

Outgoing outgoing_text(std::string json) {
  return {.text = std::make_shared<const std::string>(std::move(json))};
}

bool Outbox::push(Outgoing message) {
  if (queue_.size() >= kKeepAllUpTo && message.kind != Kind::pong && message.kind != Kind::other) {
    std::erase_if(queue_, [&](const Outgoing& older) { return older.kind == message.kind; });
  }
  if (queue_.size() >= kCapacity) return false;
  queue_.push_back(std::move(message));
  return true;
}

std::shared_ptr<const std::string> Outbox::pop(ServerTime now) {
  Outgoing message = std::move(queue_.front());
  queue_.pop_front();
  if (message.kind != Kind::pong) return message.text;
  message.pong.sent = now;
  return std::make_shared<const std::string>(encode(ServerMessage(message.pong)));
}

}  // namespace chartd::server
