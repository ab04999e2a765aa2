#include "client/cli/output_path.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "common/base/text.hpp"
#include "common/system/files.hpp"

namespace chartd::cli {

std::filesystem::path output_path(const std::string& given) {
  namespace fs = std::filesystem;
  const auto refusal = [&](const std::string& reason) {
    return std::runtime_error(fmt::format("cannot write {}: {}", quote(given), reason));
  };
  if (given.empty()) throw refusal("a file needs a name");
  std::error_code unknown;  // writing will then fail, and say why
  const fs::file_status status = fs::status(given, unknown);
  if (fs::is_regular_file(status)) return fs::canonical(given);
  if (fs::exists(status)) {
    throw refusal(fs::is_directory(status) ? "it is a folder" : "it is not a plain file");
  }
  if (const fs::path folder = folder_of(given); !fs::is_directory(folder, unknown)) {
    throw refusal("there is no folder " + quote(folder.string()));
  }
  return given;
}

}  // namespace chartd::cli
