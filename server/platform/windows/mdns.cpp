#include "server/platform/mdns.hpp"

// Windows has no Avahi. Phones come by the QR code.

namespace chartd::server {

struct MdnsAnnouncement::State {};

MdnsAnnouncement::MdnsAnnouncement(int /*port*/) {}
MdnsAnnouncement::~MdnsAnnouncement() = default;

}  // namespace chartd::server
