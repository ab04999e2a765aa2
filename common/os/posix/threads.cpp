#include "common/os/threads.hpp"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

namespace chartd::os {

void name_this_thread(const char* name) { ::pthread_setname_np(::pthread_self(), name); }

void lower_this_threads_priority() {
  constexpr int kAddedNiceness = 3;
  const auto thread = static_cast<id_t>(::gettid());
  ::setpriority(PRIO_PROCESS, thread, ::getpriority(PRIO_PROCESS, thread) + kAddedNiceness);
}

}  // namespace chartd::os
