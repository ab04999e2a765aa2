#include "server/api/derived_reply.hpp"

#include "common/package/media.hpp"
#include "server/library/derivations.hpp"

namespace chartd::server {
namespace {

Response reply_with(const Request& request, const Content& content, FileLabel label) {
  if (label.content_type.empty()) {
    label.content_type = mime_type(media_kind(content.read_at(0, kMediaHeadBytes)));
  }
  return file_reply(request, content, label)
      .with("Content-Security-Policy", "sandbox; default-src 'none'");
}

}  // namespace

Response once_derived(Api& api, Derivation derivation,
                      std::function<Response(const Content&)> reply) {
  if (const auto cached = api.library->derived().open(derivation.key)) return reply(*cached);
  const auto answer_to = [reply = std::move(reply)](const Outcome<Content>& result) {
    try {
      return result ? reply(*result) : error_response(result.error());
    } catch (const std::exception& failure) {
      return error_response(failure_of(failure));
    }
  };
  Response response;
  response.deferred = [&api, derivation = std::move(derivation), answer_to](
                          const Requester& requester, std::function<void(Response)> resume) {
    api.derivations->request(derivation, requester,
                             [answer_to, resume = std::move(resume)](
                                 const Outcome<Content>& result) { resume(answer_to(result)); });
  };
  return response;
}

Response derived_reply(Api& api, const Request& request, Derivation derivation, FileLabel label) {
  if (label.etag.empty()) label.etag = api.library->derived().etag(derivation.key);
  if (auto unchanged = conditional_answer(request, label)) return std::move(*unchanged);
  return once_derived(api, std::move(derivation),
                      [&request, label = std::move(label)](const Content& content) {
                        return reply_with(request, content, label);
                      });
}

Response blob_reply(Api& api, const Request& request, const StoredFile& file, bool is_immutable) {
  FileLabel label{.etag = file.sha256, .is_immutable = is_immutable};
  const Part part{.sha256 = file.sha256, .size = static_cast<std::uint64_t>(file.size)};
  if (auto stored = api.library->packages().parts().open(part)) {
    return reply_with(request, std::move(*stored), std::move(label));
  }
  return derived_reply(api, request, derive::unpacked_file(*api.library, file), std::move(label));
}

Response compressible_reply(Api& api, const Request& request, Derivation derivation,
                            FileLabel label) {
  label.is_gzipped = accepts_gzip(request);
  if (label.is_gzipped) derivation = derive::gzipped(*api.library, std::move(derivation));
  return derived_reply(api, request, std::move(derivation), std::move(label));
}

}  // namespace chartd::server
