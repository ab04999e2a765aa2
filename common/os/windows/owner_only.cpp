#include "common/os/windows/owner_only.hpp"

#include <sddl.h>

#include <array>

#include "common/os/windows/win32.hpp"

namespace chartd::os {
namespace {

void require_security(bool succeeded) {
  const DWORD error = error_unless(succeeded);
  if (!succeeded) throw std::system_error(windows_error(error), "cannot make a file private");
}

/// The user's security identifier, such as S-1-5-21-...
std::wstring user_identifier() {
  HANDLE opened = nullptr;
  require_security(::OpenProcessToken(::GetCurrentProcess(), TOKEN_QUERY, &opened));
  const OwnedHandle token(opened);
  struct {
    TOKEN_USER user;
    std::array<std::byte, SECURITY_MAX_SID_SIZE> room_for_identifier;
  } answer{};
  DWORD size = 0;
  require_security(::GetTokenInformation(token.get(), TokenUser, &answer, sizeof answer, &size));
  wchar_t* text = nullptr;
  require_security(::ConvertSidToStringSidW(answer.user.User.Sid, &text));
  std::wstring identifier = text;
  ::LocalFree(text);
  return identifier;
}

}  // namespace

OwnerOnly::OwnerOnly() {
  // Inherit nothing (P), and allow (A) full access (FA) to the system (SY) and to the user.
  const std::wstring rules = L"D:P(A;;FA;;;SY)(A;;FA;;;" + user_identifier() + L")";
  require_security(::ConvertStringSecurityDescriptorToSecurityDescriptorW(
      rules.c_str(), SDDL_REVISION_1, &attributes_.lpSecurityDescriptor, nullptr));
}

}  // namespace chartd::os
