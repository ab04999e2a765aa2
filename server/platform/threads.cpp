#include "server/platform/threads.hpp"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

namespace chartd::server {

void name_this_thread(const char* name) { ::pthread_setname_np(::pthread_self(), name); }

void lower_this_threads_priority() {
  const auto thread = static_cast<id_t>(::gettid());
  ::setpriority(PRIO_PROCESS, thread, ::getpriority(PRIO_PROCESS, thread) + 3);
}

}  // namespace chartd::server
