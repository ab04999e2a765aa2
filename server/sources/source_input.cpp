#include "server/sources/source_input.hpp"

#include <algorithm>
#include <array>

#include "common/base/text.hpp"
#include "common/base/user_error.hpp"
#include "common/net/url.hpp"
#include "common/os/path.hpp"
#include "server/sources/rpe_folders.hpp"
#include "server/sources/rpe_server.hpp"

namespace chartd::server {
namespace {

namespace fs = std::filesystem;

/// Windows allows 32,767 characters, and Linux 4,096 bytes.
constexpr std::size_t kLongestPlaceBytes = 4096;

/// "Copy as path" adds straight quotes, and a Chinese keyboard curly ones. A file's Properties
/// window puts an invisible direction mark before the path.
std::string_view without_quotes(std::string_view text) {
  constexpr std::array<std::string_view, 7> kWrappers{"\"", "'", "“",           "”",
                                                      "‘",  "’", "\xE2\x80\xAA"};
  text = trim(text);
  const auto starts_text = [&](std::string_view mark) { return text.starts_with(mark); };
  const auto ends_text = [&](std::string_view mark) { return text.ends_with(mark); };
  const auto* opening = std::ranges::find_if(kWrappers, starts_text);
  if (opening == kWrappers.end()) return text;
  text.remove_prefix(opening->size());
  const auto* closing = std::ranges::find_if(kWrappers, ends_text);
  if (closing != kWrappers.end()) text.remove_suffix(closing->size());
  return trim(text);
}

auto bad_source(Text message) { return fail(ErrorCode::bad_source, std::move(message)); }

/// Without a separator at its end, unless it is a root.
fs::path tidied(const fs::path& path) {
  const fs::path normal = path.lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

Outcome<std::string> checked_folder(std::string_view text, os::System system) {
  if (auto hint = wsl_path_hint(text, system)) return bad_source(std::move(*hint));
  fs::path path = tidied(os::path_from_utf8(text));
  if (!path.is_absolute()) {
    return bad_source(
        say("{} is not a full path. Copy the folder's path from the address bar of "
            "the file manager.",
            "{} 不是完整的路径。请从文件管理器的地址栏复制文件夹的路径。", quote(text)));
  }
  if (os::is_too_long(path)) return bad_source(path_too_long(text));
  if (lower_case(os::to_utf8(path.filename())) == lower_case(kRpeProgramName)) {
    path = path.parent_path();
  }
  std::error_code error;
  if (fs::is_regular_file(path, error)) {
    return bad_source(say("{} is a file. Give the folder that holds the chart, or RPE's folder.",
                          "{} 是文件。请填写谱面所在的文件夹，或 RPE 的文件夹。", quote(text)));
  }
  const fs::directory_iterator listing(path, error);
  if (error) {
    return bad_source(say("The folder {} cannot be opened: {}.", "无法打开文件夹 {}：{}。",
                          quote(text), describe(error)));
  }
  return os::to_utf8(folder_to_watch(path));
}

Outcome<std::string> checked_url(std::string_view text, int own_port) {
  const bool has_scheme = text.find("://") != std::string_view::npos;
  std::string url = (has_scheme ? "" : "http://") + std::string(text);
  const std::optional<WebUrl> parsed = parse_web_url(url);
  if (!parsed || parsed->scheme != "http") {
    return bad_source(say("{} is not a plain http address, such as http://192.168.1.20:8080.",
                          "{} 不是普通的 http 地址，正确的写法如 http://192.168.1.20:8080。",
                          quote(text)));
  }
  if (is_on_local_port(url, own_port)) {
    return bad_source(say("{} is chartd's own address. Give the one that RPE shows.",
                          "{} 是 chartd 自己的地址。请填写 RPE 显示的地址。", quote(text)));
  }
  return url;
}

}  // namespace

Outcome<Source> checked_source(const Source& pasted, int own_port, os::System system) {
  const std::string_view text = without_quotes(pasted.place);
  if (text.empty() || text.size() > kLongestPlaceBytes || text.find('\0') != text.npos) {
    return bad_source(say("Give a path or an address of 1 to {} bytes, with no NUL in it.",
                          "请填写路径或地址：1 到 {} 字节，且不含 NUL 字符。", kLongestPlaceBytes));
  }
  const Outcome<std::string> place =
      pasted.kind == FeedKind::watch ? checked_folder(text, system) : checked_url(text, own_port);
  return place.map(
      [&](const auto& checked) { return Source{.kind = pasted.kind, .place = checked}; });
}

bool is_same_source(const Source& one, const Source& other) {
  if (one == other) return true;
  if (one.kind != FeedKind::watch || other.kind != FeedKind::watch) return false;
  std::error_code absent;
  return fs::equivalent(folder_to_watch(os::path_from_utf8(one.place)),
                        folder_to_watch(os::path_from_utf8(other.place)), absent);
}

std::optional<Text> wsl_path_hint(std::string_view path, os::System system) {
  const std::string drive = lower_case(path.substr(0, 2));
  const bool has_drive = drive.size() == 2 && drive[0] >= 'a' && drive[0] <= 'z' && drive[1] == ':';
  if (system != os::System::wsl || !has_drive) return std::nullopt;
  std::string mounted = "/mnt/" + drive.substr(0, 1) + std::string(path.substr(2));
  std::ranges::replace(mounted, '\\', '/');
  return say("chartd runs under WSL, where Windows' drives are in /mnt. Give {} in place of {}.",
             "chartd 运行在 WSL 中，Windows 的各个盘位于 /mnt 下。请填写 {}，而不是 {}。",
             quote(mounted), quote(path));
}

}  // namespace chartd::server
