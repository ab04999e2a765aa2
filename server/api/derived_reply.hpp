#pragma once

#include <functional>

#include "server/api/api.hpp"
#include "server/http/file_reply.hpp"

namespace chartd::server {

/// Answers with what `reply` makes of a derived file, once that is there. `reply` may run on any
/// thread, and must not block.
Response once_derived(Api& api, Derivation derivation,
                      std::function<Response(const Content&)> reply);

/// Answers with a cached file, which is made first if need be. An empty ETag in `label` becomes
/// the cache's, and an empty content type the one that the file's first bytes show.
Response derived_reply(Api& api, const Request& request, Derivation derivation, FileLabel label);

/// The same, gzipped for the clients that take that.
Response compressible_reply(Api& api, const Request& request, Derivation derivation,
                            FileLabel label);

/// Answers with one file of a package. One that is stored as a part needs no copy in the cache.
Response blob_reply(Api& api, const Request& request, const StoredFile& file, bool is_immutable);

}  // namespace chartd::server
