#include "server/api/derived_reply.hpp"

#include "common/base/gzip.hpp"
#include "common/package/media.hpp"

namespace chartd::server {
namespace {

Result<OpenFile> obtain(Api& api, const DerivedKey& key, const Derivation& derive,
                        const std::stop_token& stop) {
  return api.library->derived().obtain(key, [&](TempFile& out) { return derive(out, stop); });
}

Response reply_with(const Request& request, OpenFile file, FileLabel label) {
  if (label.content_type.empty()) {
    label.content_type = mime_type(media_kind(file.read(0, kMediaHeadBytes)));
  }
  return file_reply(request, std::move(file), label)
      .with("Content-Security-Policy", "sandbox; default-src 'none'");
}

}  // namespace

Response derived_reply(Api& api, const Request& request, const DerivedKey& key, FileLabel label,
                       Derivation derive) {
  DerivedFiles& cache = api.library->derived();
  if (label.etag.empty()) label.etag = cache.etag(key);
  if (auto unchanged = not_modified(request, label)) return std::move(*unchanged);
  if (auto file = cache.open(key)) return reply_with(request, std::move(*file), label);
  return on(Lane::derivation, [&api, &request, key, label, derive](const std::stop_token& stop) {
    Result<OpenFile> file = obtain(api, key, derive, stop);
    return file ? reply_with(request, std::move(*file), label) : error_response(file.error());
  });
}

Response derived_json_reply(Api& api, const Request& request, const DerivedKey& key,
                            Derivation derive) {
  FileLabel label{.content_type = "application/json", .vary = "Accept-Encoding, Accept-Language"};
  if (!accepts_gzip(request)) return derived_reply(api, request, key, label, std::move(derive));
  label.is_gzipped = true;
  return derived_reply(api, request, {key.owner, key.name + ".gz"}, label,
                       [&api, key, derive](TempFile& out, const std::stop_token& stop) {
                         return obtain(api, key, derive, stop).map([&](const OpenFile& plain) {
                           out.append(gzip(plain.read(0, plain.size)));
                         });
                       });
}

void warm(Api& api, const DerivedKey& key, Derivation derive) {
  api.lanes.submit(Lane::derivation, [&api, key, derive](const std::stop_token& stop) {
    obtain(api, key, derive, stop);
  });
}

}  // namespace chartd::server
