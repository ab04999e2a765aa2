#include "server/platform/mdns.hpp"

#include <avahi-client/client.h>
#include <avahi-client/publish.h>
#include <avahi-common/alternative.h>
#include <avahi-common/error.h>
#include <avahi-common/malloc.h>
#include <avahi-common/thread-watch.h>

#include <string>

#include "common/os/machine.hpp"
#include "server/runtime/log.hpp"

namespace chartd::server {

/// But for its start and end, it is touched only by Avahi's thread.
struct MdnsAnnouncement::State {
  /// A DNS label has 63 bytes, and a collision adds a number.
  static constexpr std::size_t kLongestName = 60;

  std::string name = ("chartd on " + os::host_name()).substr(0, kLongestName);
  int port = 0;
  AvahiThreadedPoll* poll = avahi_threaded_poll_new();
  AvahiClient* client = nullptr;
  AvahiEntryGroup* group = nullptr;

  void connect() {
    client = avahi_client_new(avahi_threaded_poll_get(poll), AVAHI_CLIENT_NO_FAIL, on_client, this,
                              nullptr);
  }

  void publish() {
    avahi_entry_group_reset(group);
    for (const char* type : {"_chartd._tcp", "_http._tcp"}) {
      const int outcome = avahi_entry_group_add_service(
          group, AVAHI_IF_UNSPEC, AVAHI_PROTO_UNSPEC, AvahiPublishFlags{}, name.c_str(), type,
          nullptr, nullptr, port, "path=/", "version=" CHARTD_VERSION, nullptr);
      if (outcome == AVAHI_ERR_COLLISION) return publish_renamed();
    }
    avahi_entry_group_commit(group);
  }

  void publish_renamed() {
    char* other = avahi_alternative_service_name(name.c_str());
    name = other;
    avahi_free(other);
    publish();
  }

  static void on_group(AvahiEntryGroup* /*group*/, AvahiEntryGroupState change, void* self) {
    auto& state = *static_cast<State*>(self);
    if (change == AVAHI_ENTRY_GROUP_COLLISION) state.publish_renamed();
    if (change == AVAHI_ENTRY_GROUP_ESTABLISHED) {
      log_info(say("Announced over mDNS as {}", "已通过 mDNS 公布为 {}", state.name));
    }
  }

  static void on_client(AvahiClient* client, AvahiClientState change, void* self) {
    auto& state = *static_cast<State*>(self);
    if (change == AVAHI_CLIENT_S_RUNNING) {
      if (state.group == nullptr) state.group = avahi_entry_group_new(client, on_group, self);
      if (state.group != nullptr) state.publish();
    } else if (change == AVAHI_CLIENT_FAILURE &&
               avahi_client_errno(client) == AVAHI_ERR_DISCONNECTED) {
      avahi_client_free(client);
      state.group = nullptr;
      state.connect();
    }
  }
};

MdnsAnnouncement::MdnsAnnouncement(int port) : state_(std::make_unique<State>()) {
  state_->port = port;
  if (state_->poll == nullptr) return;
  state_->connect();
  if (state_->client != nullptr) avahi_threaded_poll_start(state_->poll);
}

MdnsAnnouncement::~MdnsAnnouncement() {
  if (state_->poll == nullptr) return;
  avahi_threaded_poll_stop(state_->poll);
  if (state_->client != nullptr) avahi_client_free(state_->client);
  avahi_threaded_poll_free(state_->poll);
}

}  // namespace chartd::server
