#pragma once

namespace chartd::os {

/// At most 15 characters, shown by top and debuggers.
void name_this_thread(const char* name);

/// Lets pings and downloads go first when the cores are busy.
void lower_this_threads_priority();

}  // namespace chartd::os
