#include "server/app/banner.hpp"

#include <fmt/format.h>

#include <utility>

#include "common/base/text.hpp"
#include "common/net/lan.hpp"
#include "common/os/machine.hpp"
#include "server/api/qr_code.hpp"

namespace chartd::server {
namespace {

Text wsl_advice(int port) {
  const std::vector<os::AdapterAddress> own = lan_addresses();
  const std::string forward = fmt::format(
      "netsh interface portproxy add v4tov4 listenport={0} connectport={0} connectaddress={1}",
      port, own.empty() ? "WSL-ADDRESS" : own.front().address);
  return say(
      "This is WSL, and a phone cannot reach WSL's own addresses. chartd for Windows has no such\n"
      "trouble. Or mend it in one of two ways:\n"
      "  - Windows 11: put networkingMode=mirrored under [wsl2] in %UserProfile%\\.wslconfig,\n"
      "    and run: wsl --shutdown\n"
      "  - In PowerShell as administrator:\n"
      "      {1}\n"
      "    Then start chartd with --public-url http://WINDOWS-ADDRESS:{0} (ipconfig shows it).\n"
      "Either way, allow port {0} in the Windows firewall.\n",
      "这里是 WSL，手机无法访问 WSL 自己的地址。Windows 版 chartd 没有这个问题。\n"
      "也可以用以下任一方法解决：\n"
      "  - Windows 11：在 %UserProfile%\\.wslconfig 的 [wsl2] 下加入 networkingMode=mirrored，\n"
      "    然后运行：wsl --shutdown\n"
      "  - 以管理员身份在 PowerShell 中运行：\n"
      "      {1}\n"
      "    然后用 --public-url http://Windows的地址:{0} 启动 chartd（地址可用 ipconfig 查看）。\n"
      "无论哪种方法，都要在 Windows 防火墙中放行 {0} 端口。\n",
      port, forward);
}

class BannerWriter {
 public:
  BannerWriter(const Settings& settings, const Reachability& reachability, bool is_terminal)
      : settings_(settings),
        port_(reachability.port()),
        addresses_(reachability.addresses()),
        local_(local_url(settings, port_)),
        is_terminal_(is_terminal) {}

  std::string at_start() {
    write(say("chartd {} is listening on port {}\n\n", "chartd {} 已启动，端口为 {}\n\n",
              CHARTD_VERSION, port_));
    if (settings_.validate_only) {
      row({"Validate", "校验"}, "curl --data-binary @test.pez " + local_ + "api/v1/validate");
      return text_;
    }
    phone_rows();
    host_rows();
    qr_code();
    text_ += "\n";
    if (settings_.public_url.empty() && os::is_behind_wsl()) write(wsl_advice(port_));
    if (settings_.open) {
      write({"Keep this window open while you play. Closing it stops chartd.\n\n",
             "试玩期间请不要关闭此窗口。关闭窗口即退出 chartd。\n\n"});
    }
    return text_;
  }

  std::string after_change() {
    write({"\nThis PC's address has changed.\n\n", "\n这台电脑的地址变了。\n\n"});
    phone_rows();
    qr_code();
    return text_ + "\n";
  }

 private:
  void write(const Text& text) { text_ += text.in(settings_.language()); }

  /// fmt pads by the width on the screen, where a Chinese character takes two cells.
  void row(const Text& label, std::string_view value) {
    text_ += fmt::format("  {:<12}{}\n", label.in(settings_.language()), printable(value));
  }

  void row(const Text& label, const Text& value) { row(label, value.in(settings_.language())); }

  /// server_addresses() puts localhost first only for lack of a network.
  bool is_offline() const { return addresses_.front().url.starts_with("http://localhost:"); }

  void phone_rows() {
    Text label{"On a phone", "手机访问"};
    if (is_offline()) {
      return row(label, Text{"no address yet: join a Wi-Fi or wired network",
                             "暂无地址：请先连接 Wi-Fi 或有线网络"});
    }
    for (const ServerAddress& address : addresses_) {
      if (address.adapter && address.adapter->kind == os::AdapterKind::virtual_network) continue;
      row(std::exchange(label, {}),
          is_terminal_ ? guest_link(settings_, address.url) : address.url);
    }
  }

  void host_rows() {
    row({"On this PC", "本机访问"}, local_);
    // Whoever has the desk opened for them uploads there, and may never have seen curl.
    if (!settings_.open) {
      const char* token = settings_.trust_loopback ? "" : "-H \"Authorization: Bearer $TOKEN\" ";
      row({"Upload", "上传"}, fmt::format("curl {}-T test.pez {}test.pez", token, local_));
    }
    const Text label{"Host link", "主机链接"};
    if (is_terminal_) {
      row(label, host_link(settings_, addresses_.front().url));
    } else {
      row(label, Text{"run chartd --print-token", "请运行 chartd --print-token"});
    }
    row({"Data", "数据"}, settings_.data_dir);
  }

  void qr_code() {
    if (!is_terminal_ || is_offline()) return;
    text_ += "\n" + qr_for_terminal(guest_link(settings_, addresses_.front().url));
  }

  const Settings& settings_;
  int port_;
  std::vector<ServerAddress> addresses_;
  std::string local_;
  bool is_terminal_;
  std::string text_;
};

}  // namespace

std::string banner(const Settings& settings, const Reachability& reachability, bool is_terminal) {
  return BannerWriter(settings, reachability, is_terminal).at_start();
}

std::string new_address_notice(const Settings& settings, const Reachability& reachability,
                               bool is_terminal) {
  return BannerWriter(settings, reachability, is_terminal).after_change();
}

}  // namespace chartd::server
