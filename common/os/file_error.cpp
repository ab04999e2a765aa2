#include "common/os/file_error.hpp"

#include <string>

#include "common/os/path.hpp"

namespace chartd::os {
namespace {

std::string verb_of(FileError::Action action) {
  switch (action) {
    case FileError::Action::open: return "open";
    case FileError::Action::read: return "read";
    case FileError::Action::write: return "write";
    case FileError::Action::remove: break;
  }
  return "remove";
}

}  // namespace

FileError::FileError(Action action, const std::filesystem::path& path, std::error_code code)
    : std::system_error(code, "cannot " + verb_of(action) + " " + to_utf8(path)),
      action_(action),
      path_(path) {}

}  // namespace chartd::os
