#include "common/base/user_error.hpp"

#include <array>
#include <filesystem>
#include <string_view>

#include "common/os/file_error.hpp"
#include "common/os/path.hpp"

namespace chartd {
namespace {

struct ChineseCause {
  std::errc code;
  std::string_view text;
};

constexpr std::array kChineseCauses{
    ChineseCause{.code = std::errc::no_such_file_or_directory, .text = "文件或文件夹不存在"},
    ChineseCause{.code = std::errc::permission_denied, .text = "没有访问权限"},
    ChineseCause{.code = std::errc::operation_not_permitted, .text = "不允许此操作"},
    ChineseCause{.code = std::errc::is_a_directory, .text = "这是一个文件夹"},
    ChineseCause{.code = std::errc::not_a_directory, .text = "这不是文件夹"},
    ChineseCause{.code = std::errc::file_exists, .text = "文件已存在"},
    ChineseCause{.code = std::errc::filename_too_long, .text = "路径过长"},
    ChineseCause{.code = std::errc::no_space_on_device, .text = "磁盘空间不足"},
    ChineseCause{.code = std::errc::file_too_large, .text = "文件过大"},
    ChineseCause{.code = std::errc::read_only_file_system, .text = "磁盘是只读的"},
    ChineseCause{.code = std::errc::device_or_resource_busy, .text = "文件正被其他程序占用"},
    ChineseCause{.code = std::errc::too_many_files_open, .text = "打开的文件过多"},
    ChineseCause{.code = std::errc::io_error, .text = "读写出错"},
    ChineseCause{.code = std::errc::connection_refused, .text = "连接被拒绝"},
    ChineseCause{.code = std::errc::connection_reset, .text = "连接被重置"},
    ChineseCause{.code = std::errc::timed_out, .text = "连接超时"},
    ChineseCause{.code = std::errc::host_unreachable, .text = "无法访问该主机"},
    ChineseCause{.code = std::errc::network_unreachable, .text = "网络不可达"},
    ChineseCause{.code = std::errc::address_not_available, .text = "本机没有这个地址"}};

FixedText verb_of(os::FileError::Action action) {
  switch (action) {
    case os::FileError::Action::open: return {"open", "打开"};
    case os::FileError::Action::read: return {"read", "读取"};
    case os::FileError::Action::write: return {"write", "写入"};
    case os::FileError::Action::remove: break;
  }
  return {"remove", "删除"};
}

Text file_failure(FixedText verb, const std::filesystem::path& path, std::error_code code) {
  return say("cannot {} {}: {}", "无法{} {}：{}", verb, os::to_utf8(path), describe(code));
}

}  // namespace

Text describe(std::error_code code) {
  for (const ChineseCause& cause : kChineseCauses) {
    if (code == cause.code) {
      return {std::make_error_code(cause.code).message(), std::string(cause.text)};
    }
  }
  return {code.message(), code.message()};
}

Text describe(const std::exception& failure) {
  if (const auto* explained = dynamic_cast<const UserError*>(&failure)) return explained->message();
  if (const auto* file = dynamic_cast<const os::FileError*>(&failure)) {
    return file_failure(verb_of(file->action()), file->path(), file->code());
  }
  const auto* other_file = dynamic_cast<const std::filesystem::filesystem_error*>(&failure);
  if (other_file != nullptr && !other_file->path1().empty()) {
    return file_failure({"use", "使用"}, other_file->path1(), other_file->code());
  }
  return {failure.what(), failure.what()};
}

Text path_too_long(std::string_view path) {
  return say("the path {} is too long for Windows. Use a shorter one",
             "路径 {} 对 Windows 来说太长了。请换一个较短的路径", std::string(path));
}

}  // namespace chartd
