#include "server/app/running_server.hpp"

#include <iostream>
#include <thread>

#include "common/base/data_dir.hpp"
#include "common/net/address.hpp"
#include "common/net/http_client.hpp"
#include "common/os/path.hpp"
#include "common/os/temp_path.hpp"
#include "common/time/local_clock.hpp"
#include "server/api/reachability.hpp"
#include "server/platform/desktop.hpp"
#include "server/runtime/log.hpp"
#include "server/sources/rpe_server.hpp"

namespace chartd::server {
namespace {

using namespace std::chrono_literals;

/// The other one may still be starting, as after a triple click.
constexpr Micros kStartTimeout = 20s;
constexpr Micros kAddressPollInterval = 100ms;

std::string wait_for_address(const Settings& settings) {
  for (const LocalTime end = local_now() + kStartTimeout; local_now() < end;) {
    std::string url = read_address(os::path_from_utf8(settings.data_dir));
    if (is_chartd_at(url)) return url;
    std::this_thread::sleep_for(kAddressPollInterval);
  }
  throw UserError(say(
      "another chartd is using the data folder {}, but does not answer. Close it, "
      "and try again",
      "另一个 chartd 正在使用数据文件夹 {}，但没有响应。请关闭它，然后重试", settings.data_dir));
}

/// Throws the server's own words if it answers with an error. A report is returned.
HttpReply call_as_host(const Settings& settings, const std::string& url, HttpCall call) {
  call.headers = {{"Authorization", "Bearer " + settings.token},
                  {"Accept-Language", settings.language() == Language::chinese ? "zh" : "en"}};
  HttpReply reply = http_call(parse_web_url(url).value(), call);
  const auto error = decode_fields(
      reply.body, [](const Fields& body) { return body.object("error").text("message"); });
  if (error) throw UserError({*error, *error});
  return reply;
}

void upload(const Settings& settings, const std::string& url, const std::filesystem::path& path) {
  const os::File file = os::File::open(path);
  Report report =
      read_report(call_as_host(settings, url + "test.pez", {.method = "PUT", .file = &file}).body);
  if (report.ok) return;
  report.source = os::to_utf8(path);
  std::cout << report_text(report, {.language = settings.language()}) << std::flush;
  throw UserError(say("{} was not published", "{} 未发布", report.source));
}

}  // namespace

AddressFile::AddressFile(const std::filesystem::path& data_dir, const std::string& url,
                         SpaceReserve& reserve)
    : path_(data_dir / kAddressFileName) {
  try {
    reserve.spend_if_needed([&] { os::replace_file(path_, url + "\n"); });
  } catch (const os::FileError& failure) {
    log_warning(describe(failure));
  }
}

AddressFile::~AddressFile() {
  std::error_code left_for_next_start;
  std::filesystem::remove(path_, left_for_next_start);
}

void open_desk(const Settings& settings, const std::string& url) {
  const std::optional<IpAddress> address = parse_address(parse_web_url(url).value().host);
  const bool needs_token = !settings.trust_loopback || !address || !address->is_loopback();
  if (open_in_browser(needs_token ? host_link(settings, url) : url + "#/desk")) return;
  log_warning(say("No browser could be started. Open {}#/desk in yours.",
                  "无法启动浏览器。请自行在浏览器中打开 {}#/desk。", url));
}

void hand_over_to_running_server(Settings settings, const DroppedPaths& dropped) {
  const std::string url = wait_for_address(settings);
  if (settings.token.empty()) settings.token = read_token(os::path_from_utf8(settings.data_dir));
  std::cout << say("chartd is already running at {}\n", "chartd 已在运行：{}\n", url)
                   .in(settings.language());
  for (const std::filesystem::path& package : dropped.packages) upload(settings, url, package);
  for (const Source& folder : dropped.folders) {
    call_as_host(settings, url + "api/v1/sources",
                 {.method = "POST", .body = dump(to_json(folder))});
  }
  if (settings.open) open_desk(settings, url);
}

}  // namespace chartd::server
