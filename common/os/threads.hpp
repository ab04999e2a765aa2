#pragma once

namespace chartd::os {

/// At most 15 characters, shown by top and debuggers.
void name_this_thread(const char* name);

enum class ThreadPriority { normal, low, lowest };

/// Lets other threads go first when the cores are busy. Call it once: it cannot be undone.
void lower_this_threads_priority(ThreadPriority priority = ThreadPriority::low);

}  // namespace chartd::os
