#include "client/cli/output_path.hpp"

#include <system_error>

#include "client/cli/terminal.hpp"
#include "common/base/user_error.hpp"
#include "common/os/path.hpp"

namespace chartd::cli {

Argument output_argument(std::string* output) {
  return {.flags = {"-o", "--output"},
          .value = "FILE",
          .help = {"Where to write it.", "要写入的文件。"},
          .target = output,
          .is_required = true,
          .is_path = true};
}

Text wrote_file(const std::string& name, std::uint64_t bytes) {
  return say("Wrote {} ({})", "已写入 {}（{}）", name, format_bytes(bytes));
}

std::filesystem::path output_path(const std::string& given) {
  namespace fs = std::filesystem;
  const auto refusal = [&](const Text& reason) {
    return UserError(say("cannot write {}: {}", "无法写入 {}：{}", given, reason));
  };
  if (given.empty()) throw UserError({"the output file needs a name", "输出文件需要一个名字"});
  fs::path path = os::path_from_utf8(given);
  std::error_code unknown;  // writing will then fail, and say why
  const fs::file_status status = fs::status(path, unknown);
  if (fs::is_regular_file(status)) return fs::canonical(path);
  if (fs::is_directory(status)) throw refusal({"it is a folder", "这是一个文件夹"});
  if (fs::exists(status)) throw refusal({"it is not a plain file", "这不是普通文件"});
  if (const fs::path folder = os::folder_of(path); !fs::is_directory(folder, unknown)) {
    throw refusal(say("there is no folder {}", "文件夹 {} 不存在", os::to_utf8(folder)));
  }
  return path;
}

}  // namespace chartd::cli
