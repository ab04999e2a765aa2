#include <fmt/core.h>

#include <map>

#include "common/base/gzip.hpp"
#include "common/base/sha256.hpp"
#include "server/api/api.hpp"
#include "server/api/app_files.hpp"
#include "server/http/file_reply.hpp"

namespace chartd::server {
namespace {

// Older versions of Safari do not count a WebSocket as 'self', so its address is added to the end.
// Safari 15.4 reads child-src in place of worker-src.
// Media are a chart's videos. The only data: address is the silent video that keeps a phone awake.
constexpr std::string_view kPagePolicy =
    "default-src 'none'; script-src 'self'; worker-src 'self'; child-src 'self'; style-src 'self'; "
    "font-src 'self'; img-src 'self'; media-src 'self' data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; connect-src 'self'";
// A worker goes by its own script's policy. The one that stretches sound runs WebAssembly.
constexpr std::string_view kAssetPolicy = "default-src 'none'; script-src 'wasm-unsafe-eval'";

constexpr std::size_t kEtagDigits = 16;

std::string content_type_of(std::string_view name) {
  static const std::map<std::string_view, std::string> types{
      {".html", "text/html; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".txt", "text/plain; charset=utf-8"},
      {".svg", "image/svg+xml"},
      {".woff2", "font/woff2"}};
  const auto type = types.find(name.substr(std::min(name.rfind('.'), name.size())));
  return type != types.end() ? type->second : "application/octet-stream";
}

struct Asset {
  std::string content_type;
  std::string_view bytes;
  std::string gzipped;
  std::string etag;
};

const Asset* find_asset(std::string_view name) {
  static const auto assets = [] {
    std::map<std::string_view, Asset> all;
    for (const auto& [path, bytes] : app_files()) {
      all[path] = {.content_type = content_type_of(path),
                   .bytes = bytes,
                   .gzipped = gzip(bytes),
                   .etag = sha256_hex(bytes).substr(0, kEtagDigits)};
    }
    return all;
  }();
  const auto found = assets.find(name);
  return found != assets.end() ? &found->second : nullptr;
}

Response asset_reply(const Request& request, std::string_view name, std::string policy) {
  const Asset* asset = find_asset(name);
  if (asset == nullptr) {
    return error_response(ErrorCode::not_found, {"The web app has no such file. Reload the page.",
                                                 "网页应用中没有这个文件。请刷新页面。"});
  }
  const bool gzips = accepts_gzip(request);
  // Vite puts a hash of its bytes in the name of each file in assets/.
  const FileLabel label{.etag = asset->etag + (gzips ? "-gzip" : ""),
                        .is_immutable = name.starts_with("assets/"),
                        .vary = "Accept-Encoding"};
  if (auto unchanged = conditional_answer(request, label)) return std::move(*unchanged);
  Response response =
      typed_response(asset->content_type, gzips ? asset->gzipped : std::string(asset->bytes))
          .with("ETag", '"' + label.etag + '"')
          .with("Cache-Control", label.is_immutable ? "max-age=31536000, immutable" : "no-cache")
          .with("Vary", label.vary)
          .with("Content-Security-Policy", std::move(policy))
          .with("Referrer-Policy", "same-origin");
  return gzips ? std::move(response).with("Content-Encoding", "gzip") : std::move(response);
}

Response page(const Request& request) {
  constexpr std::string_view kNameCharacters = "abcdefghijklmnopqrstuvwxyz0123456789.-:";
  const std::string_view host = request.header("host").value_or("");
  const bool is_plain = !host.empty() && host.find_first_not_of(kNameCharacters) == host.npos;
  const std::string sockets = is_plain ? fmt::format(" ws://{0} wss://{0}", host) : "";
  return asset_reply(request, "index.html", std::string(kPagePolicy) + sockets);
}

Response asset(const Request& request) {
  return asset_reply(request, request.parameters.at(0), std::string(kAssetPolicy));
}

}  // namespace

void add_app_routes(Router& router) {
  router.add({.method = "GET", .pattern = "/", .audience = Audience::anyone, .handler = page});
  router.add({.method = "GET",
              .pattern = "/app/{name...}",
              .audience = Audience::anyone,
              .handler = asset});
}

}  // namespace chartd::server
