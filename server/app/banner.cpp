#include "server/app/banner.hpp"

#include <fmt/core.h>

#include "common/net/url.hpp"
#include "common/system/machine.hpp"
#include "server/api/qr_code.hpp"
#include "server/http/address.hpp"

namespace chartd::server {
namespace {

bool listens_everywhere(const Settings& settings) {
  return settings.bind.empty() || settings.bind == "::" || settings.bind == "0.0.0.0";
}

std::string local_url(const Settings& settings, int port) {
  return http_url(listens_everywhere(settings) ? "localhost" : settings.bind, port);
}

std::vector<std::string> base_urls(const Settings& settings, int port) {
  std::vector<std::string> urls;
  if (const std::string& url = settings.public_url; !url.empty()) {
    urls.push_back(url.ends_with('/') ? url : url + "/");
  }
  if (listens_everywhere(settings)) {
    for (const std::string& address : old_lan_addresses()) {
      const bool is_served = settings.bind != "0.0.0.0" || parse_address(address)->is_v4();
      if (is_served) urls.push_back(http_url(address, port));
    }
  }
  if (urls.empty()) urls.push_back(local_url(settings, port));
  return urls;
}

std::string labelled(std::string_view label, std::string_view text) {
  return fmt::format("  {:<12}{}\n", label, text);
}

}  // namespace

std::vector<std::string> guest_urls(const Settings& settings, int port) {
  std::vector<std::string> urls = base_urls(settings, port);
  if (settings.guest_code.empty()) return urls;
  for (std::string& url : urls) url += "?code=" + percent_encoded(settings.guest_code);
  return urls;
}

std::string host_link(const Settings& settings, int port) {
  return base_urls(settings, port).front() + "#token=" + percent_encoded(settings.token);
}

std::string banner(const Settings& settings, int port, bool is_terminal) {
  const std::string local = local_url(settings, port);
  std::string text = fmt::format("chartd {} is listening on port {}\n\n", CHARTD_VERSION, port);
  if (settings.validate_only) {
    return text + labelled("Validate", "curl --data-binary @test.pez " + local + "api/v1/validate");
  }
  const auto urls = is_terminal ? guest_urls(settings, port) : base_urls(settings, port);
  for (const std::string& url : urls)
    text += labelled(&url == urls.data() ? "On a phone" : "", url);
  text += labelled("On this PC", local);
  const char* token = settings.trust_loopback ? "" : "-H \"Authorization: Bearer $TOKEN\" ";
  text += labelled("Upload", fmt::format("curl {}-T test.pez {}test.pez", token, local));
  text +=
      labelled("Host link", is_terminal ? host_link(settings, port) : "run chartd --print-token");
  text += labelled("Data", settings.data_dir);
  if (is_terminal) text += "\n" + qr_for_terminal(urls.front());
  const std::string advice = settings.public_url.empty() && is_behind_wsl() ? wsl_advice(port) : "";
  return text + "\n" + advice;
}

}  // namespace chartd::server
