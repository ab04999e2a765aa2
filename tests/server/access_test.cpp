#include "server/http/access.hpp"

#include <gtest/gtest.h>

#include "server/http/address_limits.hpp"

namespace chartd::server {
namespace {

using namespace std::chrono_literals;

constexpr const char* kPhone = "192.168.1.7";
const Route kDownload{"GET", "/", Audience::guest};
const Route kUpload{"PUT", "/", Audience::uploader};
const Route kDelete{"DELETE", "/", Audience::host};
const Route kAddSource{"POST", "/", Audience::local_host};
const Route kControl{"POST", "/", Audience::guest};
const Route kValidate{.method = "POST", .audience = Audience::guest, .is_read_only = true};

struct WhoMay : testing::Test {
  Request from(const char* peer, NamedValues headers = {}, const std::string& target = "/") const {
    Request request{.target = parse_target(target).value(), .headers = std::move(headers)};
    request.headers.emplace_back("host", "192.168.1.2:8080");
    request.peer = parse_address(peer).value();
    request.local_address = parse_address("192.168.1.2").value();
    Access(settings, "Desk").identify(request);
    return request;
  }
  std::string ask(const Route& route, const Request& request) const {
    const Access access(settings, "Desk");
    const Outcome<> allowed =
        access.check_host(request).and_then([&] { return access.authorize(request, route); });
    return allowed ? "ok" : to_api_error(allowed.error(), Language::english).code;
  }

  Settings settings{.token = "secret"};
};

TEST_F(WhoMay, AGuestDownloadsAndTheTokenDoesTheRest) {
  EXPECT_EQ(ask(kDownload, from(kPhone)), "ok");
  EXPECT_EQ(ask(kUpload, from(kPhone)), "token-required");
  EXPECT_EQ(ask(kUpload, from(kPhone, {{"authorization", "Bearer secre"}})), "token-required");
  EXPECT_EQ(ask(kDelete, from(kPhone, {{"authorization", "bearer secret"}})), "ok");
}

TEST_F(WhoMay, TheCookieMakesAHostWithoutHoldingTheToken) {
  const std::string cookie = Access(settings, "Desk").host_cookie({});
  EXPECT_EQ(cookie.find("secret"), std::string::npos);
  EXPECT_NE(cookie.find("HttpOnly; SameSite=Strict"), std::string::npos);
  EXPECT_TRUE(from(kPhone, {{"cookie", "a=b; " + cookie.substr(0, cookie.find(';'))}}).is_host);
}

TEST_F(WhoMay, LoopbackIsTheHostUnlessForwardedOrDistrusted) {
  for (const char* peer : {"127.0.0.1", "::1", "::ffff:127.0.0.9"}) EXPECT_TRUE(from(peer).is_host);
  EXPECT_FALSE(from("127.0.0.1", {{"x-forwarded-for", "127.0.0.1"}}).is_host);
  EXPECT_FALSE(from("127.0.0.1", {{"forwarded", ""}}).is_host);
  settings.trust_loopback = false;
  EXPECT_FALSE(from("127.0.0.1").is_host);
}

TEST_F(WhoMay, OnlyTheHostOnThisMachineMayPointAtItsDisk) {
  const NamedValues token{{"authorization", "Bearer secret"}};
  EXPECT_EQ(ask(kAddSource, from("127.0.0.1")), "ok");
  EXPECT_EQ(ask(kAddSource, from("192.168.1.2", token)), "ok");
  EXPECT_EQ(ask(kAddSource, from("192.168.1.2")), "local-host-only");
  EXPECT_EQ(ask(kAddSource, from(kPhone, token)), "local-host-only");
  EXPECT_EQ(ask(kAddSource, from("::1", {token[0], {"x-forwarded-for", kPhone}})),
            "local-host-only");
  settings.trust_loopback = false;
  EXPECT_EQ(ask(kAddSource, from("127.0.0.1", token)), "local-host-only");
}

TEST_F(WhoMay, OpenUploadsGiveNothingMoreAndStillNeedTheGuestCode) {
  settings.open_uploads = true;
  EXPECT_EQ(ask(kUpload, from(kPhone)), "ok");
  EXPECT_EQ(ask(kDelete, from(kPhone)), "token-required");
  settings.guest_code = "a b";
  EXPECT_EQ(ask(kUpload, from(kPhone)), "code-required");
  EXPECT_EQ(ask(kDownload, from(kPhone, {}, "/?code=a")), "code-required");
  EXPECT_EQ(ask(kDownload, from(kPhone, {}, "/?code=a%20b")), "ok");
  EXPECT_EQ(ask(kDownload, from("::1")), "ok");
}

TEST_F(WhoMay, AWrongGuestCodeIsNotCalledMissing) {
  settings.guest_code = "right";
  const auto refusal_of = [&](const std::string& target) {
    const Outcome<> allowed =
        Access(settings, "Desk").authorize(from(kPhone, {}, target), kDownload);
    return to_api_error(allowed.error(), Language::english).message;
  };
  EXPECT_TRUE(refusal_of("/?code=other").starts_with("This guest code is wrong."));
  EXPECT_TRUE(refusal_of("/").starts_with("This server needs its guest code."));
}

TEST_F(WhoMay, AnotherSiteCannotActThroughTheHostsBrowser) {
  for (const char* origin : {"http://site.test", "null", "http://192.168.1.2:9999"}) {
    EXPECT_EQ(ask(kUpload, from("::1", {{"origin", origin}})), "foreign-origin");
    EXPECT_EQ(ask(kControl, from("::1", {{"origin", origin}})), "foreign-origin");
    EXPECT_EQ(ask(kDownload, from("::1", {{"origin", origin}, {"upgrade", "websocket"}})),
              "foreign-origin");
  }
  EXPECT_EQ(ask(kUpload, from("::1", {{"origin", "http://192.168.1.2:8080"}})), "ok");
}

TEST_F(WhoMay, AListedSiteMayReadAndValidateButNotWrite) {
  settings.cors_origins = {"https://Site.test:443/"};
  const Request request = from("::1", {{"origin", "https://site.test"}});
  EXPECT_EQ(Access(settings, "Desk").readable_by(request), "https://site.test");
  EXPECT_EQ(ask(kValidate, request), "ok");
  EXPECT_EQ(ask(kControl, request), "foreign-origin");
  EXPECT_FALSE(request.is_host);
}

TEST_F(WhoMay, OnlyOurOwnNamesAreAnswered) {
  settings.allowed_hosts = {"charts.lan"};
  settings.public_url = "https://public.test";
  for (const char* host :
       {"localhost:1", "[::1]:80", "desk", "DESK.local.", "charts.lan:8", "public.test"}) {
    EXPECT_EQ(ask(kDownload, from(kPhone, {{"host", host}})), "ok") << host;
  }
  for (const char* host : {"site.test", "localhost.site.test", "127.0.0.1.site.test", ""}) {
    EXPECT_EQ(ask(kDownload, from(kPhone, {{"host", host}})), "host-not-allowed") << host;
  }
}

TEST_F(WhoMay, TheForwardedAddressIsBelievedOnlyFromTrustedProxies) {
  settings.trusted_proxies = {"10.0.0.0/8"};
  const NamedValues chain{{"x-forwarded-for", "192.0.2.1, 192.0.2.2, 10.1.1.1"}};
  EXPECT_EQ(from("10.0.0.1", chain).client.to_string(), "192.0.2.2");
  EXPECT_EQ(from(kPhone, chain).client.to_string(), kPhone);
  EXPECT_EQ(from("10.0.0.1", {{"forwarded", R"(for="[2001:db8::1]:4711";proto=https)"}})
                .client.to_string(),
            "2001:db8::1");
}

TEST(AddressLimits, CountEachAddressAloneAndForgetItAfterwards) {
  const Settings settings{.max_connections_per_address = 1, .max_requests_per_second = 2};
  AddressLimits limits(settings);
  const IpAddress phone = parse_address(kPhone).value();
  {
    const Outcome<Slot> held = limits.take_connection(phone);
    EXPECT_EQ(limits.take_connection(phone).error().code, ErrorCode::too_many_connections);
    EXPECT_TRUE(limits.take_connection(parse_address("192.168.1.8").value()));
  }
  EXPECT_TRUE(limits.take_connection(phone));
  const ServerTime now{};
  for (int i = 0; i < 10; ++i) EXPECT_TRUE(limits.take_request(phone, now));
  EXPECT_FALSE(limits.take_request(phone, now));
  EXPECT_TRUE(limits.take_request(phone, now + 500ms));
  limits.forget_idle(now + 1s);
  EXPECT_EQ(limits.address_count(), 1);
  limits.forget_idle(now + 6s);
  EXPECT_EQ(limits.address_count(), 0);
}

}  // namespace
}  // namespace chartd::server
