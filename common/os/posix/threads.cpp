#include "common/os/threads.hpp"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

namespace chartd::os {

void name_this_thread(const char* name) { ::pthread_setname_np(::pthread_self(), name); }

void lower_this_threads_priority(ThreadPriority priority) {
  // Beside a normal thread, these get a half and a tenth of its time.
  constexpr int kLowNiceness = 3;
  constexpr int kLowestNiceness = 10;
  if (priority == ThreadPriority::normal) return;
  const int added = priority == ThreadPriority::low ? kLowNiceness : kLowestNiceness;
  const auto thread = static_cast<id_t>(::gettid());
  ::setpriority(PRIO_PROCESS, thread, ::getpriority(PRIO_PROCESS, thread) + added);
}

}  // namespace chartd::os
