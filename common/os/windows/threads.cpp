#include "common/os/threads.hpp"

#include "common/os/windows/win32.hpp"

namespace chartd::os {

void name_this_thread(const char* name) {
  // The first releases of Windows 10 lack this call.
  using SetDescription = HRESULT(WINAPI*)(HANDLE, PCWSTR);
  auto* found = reinterpret_cast<void*>(
      ::GetProcAddress(::GetModuleHandleW(L"kernelbase"), "SetThreadDescription"));
  if (found == nullptr) return;
  reinterpret_cast<SetDescription>(found)(::GetCurrentThread(), to_utf16(name).c_str());
}

void lower_this_threads_priority(ThreadPriority priority) {
  if (priority == ThreadPriority::normal) return;
  ::SetThreadPriority(::GetCurrentThread(), priority == ThreadPriority::low
                                                ? THREAD_PRIORITY_BELOW_NORMAL
                                                : THREAD_PRIORITY_LOWEST);
}

}  // namespace chartd::os
