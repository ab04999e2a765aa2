#pragma once

#include <windows.h>

namespace chartd::os {

/// The security of a new file that only this user and the system may open.
class OwnerOnly {
 public:
  /// Throws std::system_error if Windows does not tell who the user is.
  OwnerOnly();
  ~OwnerOnly() { ::LocalFree(attributes_.lpSecurityDescriptor); }
  OwnerOnly(const OwnerOnly&) = delete;
  OwnerOnly& operator=(const OwnerOnly&) = delete;

  SECURITY_ATTRIBUTES* attributes() { return &attributes_; }

 private:
  SECURITY_ATTRIBUTES attributes_{.nLength = sizeof(SECURITY_ATTRIBUTES)};
};

}  // namespace chartd::os
