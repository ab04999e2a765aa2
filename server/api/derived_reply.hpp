#pragma once

#include <functional>
#include <stop_token>

#include "server/api/api.hpp"
#include "server/http/file_reply.hpp"

namespace chartd::server {

/// Writes a derived file. It runs on Lane::derivation, perhaps after its request has gone.
using Derivation = std::function<Result<>(TempFile& out, const std::stop_token& stop)>;

/// Answers with a cached file, which is made first if need be. An empty ETag in `label` becomes
/// the cache's, and an empty content type the one that the file's first bytes show.
Response derived_reply(Api& api, const Request& request, const DerivedKey& key, FileLabel label,
                       Derivation derive);

/// The same for JSON, which is also kept gzipped for the clients that take that.
Response derived_json_reply(Api& api, const Request& request, const DerivedKey& key,
                            Derivation derive);

/// Makes the file in the background, so that the first request finds it ready.
void warm(Api& api, const DerivedKey& key, Derivation derive);

}  // namespace chartd::server
