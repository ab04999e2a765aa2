#include "server/rooms/desk_feed.hpp"

namespace chartd::server {

void DeskFeed::subscribe(const std::weak_ptr<Peer>& desk) {
  std::erase_if(desks_, [](const std::weak_ptr<Peer>& known) { return known.expired(); });
  desks_.push_back(desk);
  if (sources_) desk.lock()->send(*sources_);
}

void DeskFeed::publish_sources(std::string message) {
  sources_ = Outgoing{.kind = Outgoing::Kind::sources,
                      .text = std::make_shared<const std::string>(std::move(message))};
  broadcast(*sources_);
}

void DeskFeed::announce_server() {
  broadcast({.kind = Outgoing::Kind::server,
             .text = std::make_shared<const std::string>(R"({"type":"server"})")});
}

void DeskFeed::broadcast(const Outgoing& message) {
  for (const std::weak_ptr<Peer>& known : desks_) {
    if (const std::shared_ptr<Peer> desk = known.lock()) desk->send(message);
  }
}

}  // namespace chartd::server
