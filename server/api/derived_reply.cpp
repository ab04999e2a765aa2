#include "server/api/derived_reply.hpp"

#include "common/package/media.hpp"
#include "server/library/derivations.hpp"

namespace chartd::server {
namespace {

Response reply_with(const Request& request, os::File file, FileLabel label) {
  if (label.content_type.empty()) {
    label.content_type = mime_type(media_kind(file.read_at(0, kMediaHeadBytes)));
  }
  return file_reply(request, std::move(file), label)
      .with("Content-Security-Policy", "sandbox; default-src 'none'");
}

}  // namespace

Response derived_reply(Api& api, const Request& request, Derivation derivation, FileLabel label) {
  DerivedFiles& cache = api.library->derived();
  if (label.etag.empty()) label.etag = cache.etag(derivation.key);
  if (auto unchanged = not_modified(request, label)) return std::move(*unchanged);
  if (auto file = cache.open(derivation.key)) return reply_with(request, std::move(*file), label);
  return on(Queue::derivation, [&cache, &request, derivation = std::move(derivation),
                                label = std::move(label)](const Cancellation& cancellation) {
    Outcome<os::File> file = cache.obtain(derivation, cancellation.stop);
    return file ? reply_with(request, std::move(*file), label) : error_response(file.error());
  });
}

Response compressible_reply(Api& api, const Request& request, Derivation derivation,
                            FileLabel label) {
  label.is_gzipped = accepts_gzip(request);
  if (label.is_gzipped) derivation = derive::gzipped(*api.library, std::move(derivation));
  return derived_reply(api, request, std::move(derivation), std::move(label));
}

}  // namespace chartd::server
